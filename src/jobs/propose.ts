import type { FaultAt, GameScenario, Topic } from '../../reference/game.js';
import { glibcRandom } from '../../reference/random.js';
import type { Context } from '../diagnose/context.js';
import { BudgetedExperiments } from '../diagnose/experiments.js';
import { failingAlike } from '../diagnose/investigate.js';
import { shrink } from '../diagnose/shrink.js';
import { judge } from '../judge/judge.js';
import { sameBehaviour } from '../oracle/endings.js';
import { passable } from '../oracle/game/generator.js';
import { simulate } from '../oracle/game/reference-run.js';
import { isFailure } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { type GameAssignment, type Part, partFor } from '../suite/assignment.js';
import type { Case } from '../suite/cases.js';
import { asGameScenario } from '../suite/scenario.js';
import { unusedName } from '../suite/write-cases.js';
import { modelContext } from './model.js';

const PROPOSAL_TRIES = 4000;
const LONGEST_NAME = 190;

/** The forms of each fault that some part is about, by its id: in all its directions and values at once, and in each alone. */
export function formsToCatch({ game, parts }: GameAssignment, ids: readonly string[] = []): Map<string, FaultAt[]> {
  const asked = parts.filter(({ id }) => ids.length === 0 || ids.includes(id));
  const faults = game.faults.filter(
    ({ audited, topics }) => audited && asked.some(({ judges }) => judges.some((topic) => topic === topics[0])),
  );
  const alone = faults.flatMap((fault) =>
    fault.spots.length > 1 ? fault.spots.map((spot) => ({ fault, spots: [spot] })) : [],
  );
  return groupBy([...faults.map((fault) => ({ fault, spots: fault.spots })), ...alone], ({ fault }) => fault.id);
}

export function describeForm({ game }: GameAssignment, form: FaultAt): string {
  return [form.fault.summary, game.describeSpots(form) ?? ''].join(' ').trim();
}

/** Whether one of the cases fails a program with this fault. */
export async function isCaught(assignment: GameAssignment, form: FaultAt, cases: readonly Case[]): Promise<boolean> {
  const context = modelContext(assignment, [form]);
  const own = cases.filter(({ part }) => part.judges.some((topic) => form.fault.topics.includes(topic)));
  for (const testCase of own) {
    const { scenario, check } = testCase;
    const mayShow =
      check === 'randomness'
        ? form.fault.topics[0] === 'chance'
        : !sameBehaviour(await context.candidate.play(scenario), context.oracle.expected(scenario));
    if (mayShow && (await catches(context, testCase))) return true;
  }
  return false;
}

async function catches(context: Context, testCase: Case): Promise<boolean> {
  const { decisions } = await judge(context, [testCase]);
  return decisions.some(({ verdict }) => isFailure(verdict) && verdict !== 'blocked');
}

/** A small case that catches the form, named unlike the others. Nothing if no game can show it. */
export async function propose(
  assignment: GameAssignment,
  form: FaultAt,
  others: readonly Case[],
): Promise<Case<GameScenario> | undefined> {
  const { game } = assignment;
  const model = game.withFaults([form]);
  const context = modelContext(assignment, [form]);
  const { explainer } = context.oracle;
  const wanted = `catches ${form.fault.id}${form.spots === form.fault.spots ? '' : `: ${game.describeSpots(form)?.replace(/\.$/, '')}`}`;
  const name = unusedName(wanted.slice(0, LONGEST_NAME), new Set(others.map((other) => other.name)));
  const caseOf = (scenario: GameScenario): Case<GameScenario> => ({
    name,
    part: partFor(assignment, form.fault.topics),
    scenario,
    weight: 1,
    hidden: false,
    repeat: 1,
  });
  if (form.fault.topics[0] === 'chance') {
    const sampled: Case<GameScenario> = {
      ...caseOf([game.sampling.run]),
      repeat: game.sampling.repeat,
      check: 'randomness',
    };
    return (await catches(context, sampled)) ? sampled : undefined;
  }
  const random = glibcRandom(1);
  for (let tried = 0; tried < PROPOSAL_TRIES; tried++) {
    const invented = game.invent(random, form.spots[0]?.direction === undefined ? undefined : form.spots[0]);
    const scenario = withinPart(assignment, partFor(assignment, form.fault.topics), passable(assignment, invented));
    const evidence = { scenario, transcripts: simulate(model, scenario) };
    if (sameBehaviour(evidence.transcripts, simulate(game, scenario))) continue;
    const [slip] = explainer.rules.slipsIn(evidence);
    if (slip === undefined || !(await catches(context, caseOf(scenario)))) continue;
    const stillFails = failingAlike(explainer, explainer.rules, explainer.symptomOf(evidence, slip));
    const small = await shrink(
      new BudgetedExperiments(context, []),
      explainer.rules,
      { ...evidence, slip },
      stillFails,
    );
    const shrunk = caseOf(asGameScenario(small.scenario));
    return (await catches(context, shrunk)) ? shrunk : caseOf(scenario);
  }
  return undefined;
}

/** Without the steps that would charge another part's mistake to this one. */
function withinPart({ game, parts }: GameAssignment, part: Part, scenario: GameScenario): GameScenario {
  const isFair = (topic: Topic): boolean =>
    part.carries.includes(topic) || parts.every((other) => other === part || !other.judges.includes(topic));
  const fairKeys = (keys: string): string[] => game.commands(keys).filter((command) => isFair(game.topicOf(command)));
  return scenario.map((run) => ({ ...run, keys: fairKeys(run.keys).join('') }));
}
