import { difference } from 'es-toolkit';
import { ran } from '../build/coverage.js';
import type { Code } from '../judge/candidate.js';
import { MAIN } from '../judge/fairness/owner.js';
import { oneLine } from '../shared/text.js';
import type { Gap, Site } from '../source/trace/sites.js';
import type { Part } from '../suite/assignment.js';
import type { Scenario } from '../suite/scenario.js';
import type { Draft } from './drafts.js';
import type { BudgetedExperiments } from './experiments.js';
import type { OpenLoss } from './losses.js';
import { type Loss, ownerOf } from './losses.js';

/** Code that has not been started, and the losses that it accounts for. */
interface Unwritten {
  finding: Draft['finding'];
  losses: OpenLoss[];
}

/** Nothing unless the loss comes from a place that has no code yet. `open` are all the losses that are not explained. */
export async function findUnwritten(
  experiments: BudgetedExperiments,
  target: Loss,
  open: readonly OpenLoss[],
): Promise<Unwritten | undefined> {
  const code = await experiments.context.candidate.code?.();
  const part = ownerOf(target);
  if (code === undefined || target.reason.rule === 'form') return undefined;
  const { calls } = experiments.context.assignment;
  const functions = part.functions ?? calls ?? [MAIN];
  const own = open.filter((loss) => ownerOf(loss) === part && loss.reason.rule !== 'form');
  const empty = code.gaps.filter((gap) => gap.part === undefined && functions.includes(gap.inFunction));
  if (empty.length > 0 && functions.every((name) => empty.some(({ inFunction }) => inFunction === name)))
    return { finding: findingAt(empty, nameOf(part, experiments)), losses: own };

  // A comment can outlive its place, so the program must also be seen to do nothing.
  const marked = code.gaps.filter((gap) => gap.part === part.id);
  const isIdle = own.every(({ attempt }) => attempt.comparison.steps?.isActive() !== true);
  if (marked.length > 0 && isIdle) return { finding: findingAt(marked, nameOf(part, experiments)), losses: own };

  if (empty.length === 0 || !(await entersAny(experiments, code, empty, target))) return undefined;
  const entering = await Promise.all(own.map((loss) => entersAny(experiments, code, empty, loss)));
  const names = empty.map(({ inFunction }) => inFunction);
  const finding = findingAt(empty, names.join(', ').replace(/, (\w+)$/, ' and $1'), names.length > 1);
  return { finding, losses: own.filter((_, at) => entering[at]) };
}

async function entersAny(
  experiments: BudgetedExperiments,
  { sites }: Code,
  gaps: readonly Gap[],
  { attempt, reason }: Loss,
): Promise<boolean> {
  const { scenario } = attempt.evidence;
  const entries = sites.filter(
    (site) => site.kind === 'entry' && gaps.some((gap) => gap.inFunction === site.inFunction),
  );
  const enteredIn = async (one: Scenario): Promise<Site[]> => {
    const { transcripts } = await experiments.trace(one, { reports: true });
    return entries.filter((entry) => transcripts.some(({ coverage }) => coverage && ran(coverage, entry)));
  };
  // A function that runs whatever the steps are, such as the one that frees, accounts for a leak and no more.
  const { without } = experiments.context.oracle.generator ?? {};
  const always =
    without && reason.rule !== 'leak'
      ? await enteredIn(without(scenario, attempt.testCase.part.judges) ?? scenario)
      : [];
  return difference(await enteredIn(scenario), always).length > 0;
}

function nameOf({ id, title }: Part, { context }: BudgetedExperiments): string {
  return context.assignment.parts.length === 1 ? 'The program' : oneLine(`Part ${id} (${title})`);
}

function findingAt([first]: readonly Gap[], subject: string, isPlural = false): Draft['finding'] {
  return {
    message: `${subject} ${isPlural ? 'are' : 'is'} not written yet.`,
    isUnwritten: true,
    locations: first && [
      { file: first.file, line: first.line, function: first.inFunction, basis: 'seen', message: 'Start here.' },
    ],
  };
}
