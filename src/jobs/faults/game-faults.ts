import { sum } from 'es-toolkit';
import type { FaultAt } from '../../../reference/game.js';
import { judge } from '../../judge/judge.js';
import { scoreParts } from '../../judge/score.js';
import { passable } from '../../oracle/game/generator.js';
import { isFailure } from '../../shapes/result.js';
import { roundMark } from '../../shared/text.js';
import { type GameAssignment, isRefused } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import { unusedName } from '../../suite/write-cases.js';
import { auditKit } from '../audit-kit.js';
import { auditPairs } from '../audit-pairs.js';
import { casesFor, modelContext } from '../model.js';
import { describeForm, formsToCatch, isCaught, propose } from '../propose.js';
import type { FaultMark, Faults, Form } from './faults.js';

const HIDDEN_EVERY = 6;

export function gameFaults(assignment: GameAssignment, { parts }: { parts?: readonly string[] }): Faults {
  const inScope = formsToCatch(assignment, parts);
  const toForm = (form: FaultAt): Form => ({
    description: describeForm(assignment, form),
    mark: (cases) => mark(assignment, form, cases),
    isCaught: (cases) => isCaught(assignment, form, cases),
    propose: (others) => propose(assignment, form, others),
  });
  return {
    forms: new Map([...inScope].map(([id, forms]) => [id, forms.map(toForm)])),
    sketch: async (kept) => sketch(assignment, kept),
    isSketchWhole: false,
    review: async (cases) => ({
      outOfScope: [
        ...new Set(assignment.game.faults.flatMap(({ id, audited }) => (audited && !inScope.has(id) ? [id] : []))),
      ],
      ...(await auditPairs(
        assignment,
        cases,
        [...inScope.values()].flatMap(([first]) => first?.fault ?? []),
      )),
      kit: await auditKit(assignment),
    }),
  };
}

/** By the same code that marks a program. */
async function mark(assignment: GameAssignment, form: FaultAt, cases: readonly Case[]): Promise<FaultMark> {
  const judgement = await judge(
    modelContext(assignment, [form]),
    form.spots === form.fault.spots ? cases : casesFor([form.fault], cases),
  );
  const parts = scoreParts(assignment, judgement);
  const loses = parts.filter(({ score, max }) => score < max).map(({ part }) => part);
  return {
    score: roundMark(sum(parts.map(({ score }) => score))),
    max: roundMark(sum(parts.map(({ max }) => max))),
    loses,
    unfair: loses.filter(({ judges }) => !judges.some((topic) => form.fault.topics.includes(topic))),
    caughtBy: judgement.decisions
      .filter(({ verdict }) => isFailure(verdict) && verdict !== 'blocked')
      .map(({ testCase }) => testCase.name),
  };
}

function sketch(assignment: GameAssignment, kept: readonly Case[]): Case[] {
  const { game, parts, builds } = assignment;
  // Only where there is a kit does a handout say what must be freed.
  const checksLeaks = builds.some(({ always_add }) => always_add.length > 0);
  const cases: Case[] = [];
  for (const { topic, alsoOn, name, scenario, weight = 1, repeat = 1, check } of game.sketches()) {
    const part = parts.find(({ judges }) => judges.includes(topic));
    if (part === undefined || (check === 'leaks' && !checksLeaks)) continue;
    if (alsoOn !== undefined && !part.carries.includes(alsoOn)) continue;
    if (topic !== 'populate' && scenario.some(({ setup }) => isRefused(assignment, setup))) continue;
    const siblings = cases.filter((other) => other.part === part);
    const taken = new Set([...kept, ...siblings].flatMap((other) => (other.part === part ? [other.name] : [])));
    const hidden = siblings.length % HIDDEN_EVERY === HIDDEN_EVERY - 1 && repeat === 1;
    cases.push({
      name: unusedName(name, taken),
      part,
      scenario: passable(assignment, scenario),
      weight,
      hidden,
      check,
      repeat,
    });
  }
  return cases;
}
