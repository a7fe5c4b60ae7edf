import { sum } from 'es-toolkit';
import { scorePart } from '../../judge/score.js';
import type { Mutants, Point, Sample } from '../../oracle/capabilities.js';
import { oracleOf } from '../../oracle/index.js';
import type { Scenario } from '../../oracle/oracle.js';
import { GradeError } from '../../shared/errors.js';
import { groupBy } from '../../shared/lists.js';
import { roundMark } from '../../shared/text.js';
import { type Assignment, partFor } from '../../suite/assignment.js';
import type { Case } from '../../suite/cases.js';
import { unusedName } from '../../suite/write-cases.js';
import { chooseCover } from './cover.js';
import type { FaultMark, Faults, Form, UnrunLine } from './faults.js';
import { partsOfInputs, questionOfStages } from './parts-of-inputs.js';
import { Search } from './search.js';

type Mutant = Extract<Point, { kind: 'mutant' }>;

/** For a reference whose run costs 1. A slower one gets fewer. */
const SAMPLES = 400;
const CODE_SHOWN = 70;

export async function mutantFaults(
  assignment: Assignment,
  mutants: Mutants,
  cases: readonly Case[],
  options: { onProgress?: (done: number, total: number) => void },
): Promise<Faults> {
  const { describe } = oracleOf(assignment);
  const amount = Math.ceil(SAMPLES / mutants.costOfRun);
  const total = 2 * amount + mutants.points.length;
  let done = 0;
  const onStep = (): void => options.onProgress?.(++done, total);
  const { samples, problem, question } = await mutants.samples(
    amount,
    cases.map(({ scenario }) => scenario),
    onStep,
  );
  done = 2 * amount;
  if (samples.length === 0 && problem !== undefined) throw new GradeError(problem);
  // A case that the solution fails is among the hidden ones, and says nothing of its stages.
  const open = assignment.stages ? cases.filter(({ hidden }) => !hidden) : [];
  const partOfInput = await partsOfInputs(assignment, mutants, cases, open);
  const partsOf = new Map(
    await Promise.all(samples.map(async ({ scenario }) => [scenario, await partOfInput(scenario)] as const)),
  );
  // In stages, each has a suite of its own, for what no earlier one can reach.
  const stages = assignment.stages
    ? assignment.parts.map((part) => samples.filter(({ scenario }) => partsOf.get(scenario) === part))
    : [samples];
  const search = new Search(mutants, stages, onStep);
  const caseOf = (scenario: Scenario, hidden: boolean, others: readonly Case[]): Case => {
    // Students see these names, so they say nothing of the solution, or of a hidden input.
    const name = unusedName(
      hidden ? 'another input' : mutants.nameOf(scenario),
      new Set(others.map((other) => other.name)),
    );
    return { name, part: partsOf.get(scenario) ?? partFor(assignment, []), scenario, weight: 1, hidden, repeat: 1 };
  };
  const toForm = (mutant: Mutant): Form => ({
    description: describeMutant(mutant),
    inFunction: mutant.inFunction,
    mark: async (suite) => marked(suite, await search.firstMeeting(mutant, suite)),
    isCaught: async (suite) => (await search.firstMeeting(mutant, suite)) !== undefined,
    async propose(others) {
      const witness = await search.witnessOf(mutant);
      return witness && caseOf(witness.scenario, false, others);
    },
  });
  const all = mutants.points.filter((point) => point.kind === 'mutant');
  const ids = new Set<string>();
  const forms = all.map((mutant) => {
    const id = unusedName(`${mutant.file}:${mutant.line}: ${mutant.summary}`, ids);
    ids.add(id);
    return [id, [toForm(mutant)]] as const;
  });
  return {
    problem,
    question: question ?? questionOfStages(assignment, open),
    forms: new Map(forms),
    async sketch(kept) {
      const taken = new Set(kept.map(({ scenario }) => describe(scenario).key));
      const visible = kept.filter(({ hidden }) => !hidden);
      const sketched: Case[] = [];
      const isTaken = ({ scenario }: Sample): boolean => taken.has(describe(scenario).key);
      for (const { scenario, isHidden } of await chooseCover(search, visible, isTaken))
        sketched.push(caseOf(scenario, isHidden, [...kept, ...sketched]));
      return sketched;
    },
    isSketchWhole: true,
    async review(suite) {
      // Side by side here, so that the audit finds each outcome ready.
      await search.forEach(
        all,
        async (mutant) => (await search.firstMeeting(mutant, suite)) ?? search.witnessOf(mutant),
      );
      const unrun = await unrunLines(search, suite);
      return {
        outOfScope: [],
        kit: [],
        pairs: 0,
        unfairPairs: [],
        maskedPairs: [],
        unrun,
        hasGenerator: mutants.hasGenerator,
      };
    },
  };
}

function describeMutant({ file, line, code, to, lineText }: Mutant): string {
  if (to === '') return `${file}:${line}: ${brief(code)} is left out`;
  return `${file}:${line}: ${brief(code)} becomes ${brief(to)}${/^\w+$/.test(code) ? ` in ${brief(lineText)}` : ''}`;
}

function brief(code: string): string {
  const line = code.replace(/\s+/g, ' ').trim();
  return `\`${line.length > CODE_SHOWN ? `${line.slice(0, CODE_SHOWN)}...` : line}\``;
}

/** The search stops at the first case that catches a mutant, so this is the most that it could score. */
function marked(cases: readonly Case[], catching: Case | undefined): FaultMark {
  const parts = [...groupBy(cases, ({ part }) => part)].map(([{ marks }, own]) =>
    scorePart(
      marks,
      own.map((one) => ({ verdict: one === catching ? 'failed' : 'passed', weight: one.weight })),
    ),
  );
  const total = (field: 'score' | 'max'): number => roundMark(sum(parts.map((part) => part[field])));
  return {
    score: total('score'),
    max: total('max'),
    loses: catching ? [catching.part] : [],
    unfair: [],
    caughtBy: catching ? [catching.name] : [],
  };
}

async function unrunLines(search: Search, cases: readonly Case[]): Promise<UnrunLine[]> {
  const lines = new Map<string, UnrunLine>();
  for (const point of search.mutants.points) {
    const { kind, file, line, inFunction, code } = point;
    if (kind !== 'statement' || lines.has(`${file}:${line}`) || (await search.firstMeeting(point, cases))) continue;
    const witness = await search.witnessOf(point);
    lines.set(`${file}:${line}`, {
      file,
      line,
      inFunction,
      code,
      input: witness && search.mutants.show(witness.scenario),
    });
  }
  return [...lines.values()];
}
