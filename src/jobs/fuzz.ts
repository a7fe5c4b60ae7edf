import { glibcRandom } from '../../reference/random.js';
import { BudgetedExperiments } from '../diagnose/experiments.js';
import { accountOf, failingAlike, investigate } from '../diagnose/investigate.js';
import { RepairSearch } from '../judge/repair/search.js';
import type { HostOptions } from '../marking/host.js';
import { type Opened, withCandidate } from '../marking/output/open.js';
import { shownCodeOf, withSources } from '../marking/sources.js';
import type { Counterexample } from '../oracle/explainer.js';
import { generatorOf } from '../oracle/index.js';
import type { Evidence, Scenario } from '../oracle/oracle.js';
import { NO_AIDS } from '../run/aids.js';
import type { Finding, SourceFile } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { type Assignment, partFor } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { withGeneratedCalls } from './faults/open.js';
import { partOf } from './faults/parts-of-inputs.js';

const DEFAULT_RUNS = 500;
const BATCH = 25;

export interface FuzzOptions extends HostOptions {
  seed: number;
  runs?: number;
  /** They say which part a function belongs to. */
  cases?: Suite['cases'];
  onProgress?: (done: number, total: number) => void;
}

export interface FuzzResult<Own extends Scenario = Scenario> {
  seed: number;
  /** How many games were played, or inputs tried. */
  runs: number;
  /** The first game that broke the rules, cut down. */
  found?: { finding: Finding; scenario: Own; part: string; sources?: SourceFile[] };
}

/** Tries seeded random scenarios until one breaks the rules. */
export async function fuzz(
  target: string | readonly string[],
  bare: Assignment,
  options: FuzzOptions,
): Promise<FuzzResult> {
  const { seed, runs = DEFAULT_RUNS, cases = [] } = options;
  const assignment = await withGeneratedCalls(bare, options);
  const generator = generatorOf(assignment);
  return withCandidate(target, assignment, options, async (opened) => {
    const { buildFailure } = opened.programs.asWritten;
    if (buildFailure) throw new GradeError(`The program does not compile. Fix this first:\n${buildFailure.log}`);
    const { rules } = opened.oracle.explainer;
    const random = glibcRandom(seed);

    for (let done = 0; done < runs; done += BATCH) {
      const scenarios = await generator.fresh(random, Math.min(BATCH, runs - done), done / runs);
      const batch: Evidence[] = await Promise.all(
        scenarios.map(async (scenario) => ({ scenario, transcripts: await opened.candidate.play(scenario) })),
      );
      options.onProgress?.(done + batch.length, runs);
      for (const [index, evidence] of batch.entries()) {
        const [slip] = rules.slipsIn(evidence);
        if (slip === undefined) continue;
        const found = await explain(
          withFuzzAsRerun(opened, seed, runs),
          { ...evidence, slip },
          { batch, target, cases },
        );
        return { seed, runs: done + index + 1, found };
      }
    }
    return { seed, runs };
  });
}

/** A generated input may have no other command that shows it again. */
function withFuzzAsRerun(opened: Opened, seed: number, runs: number): Opened {
  if (opened.oracle.mutation === undefined) return opened;
  const { rerun } = opened;
  const count = runs === DEFAULT_RUNS ? [] : ['--runs', String(runs)];
  return { ...opened, rerun: { ...rerun, grade: ['fuzz', '--seed', String(seed), ...count, ...rerun.grade] } };
}

async function explain(
  opened: Opened,
  start: Counterexample,
  { batch, target, cases }: { batch: Evidence[]; target: string | readonly string[]; cases: Suite['cases'] },
): Promise<FuzzResult['found']> {
  const { assignment, oracle, programs } = opened;
  const { explainer } = oracle;
  const model = explainer.rules;
  const part = oracle.mutation ? partOf(assignment, start.scenario, cases) : partFor(assignment, start.slip.topics);
  const stillFails = failingAlike(explainer, model, explainer.symptomOf(start, start.slip));
  const inquiry = { model, start, stillFails, history: batch, part, aids: NO_AIDS };
  const experiments = new BudgetedExperiments(opened, []);
  const found = await investigate(experiments, inquiry);
  const { counterexample } = found;
  const trials = batch.map((evidence) => {
    const slips = model.slipsIn(evidence);
    return { evidence, part, aids: NO_AIDS, slips, failure: slips[0] };
  });
  const repair = await new RepairSearch(opened, trials).repairOf(found.trial);
  const { finding } = await accountOf(experiments, inquiry, found, repair?.rivals.length === 0 ? [repair] : []);
  const { findings, sources } = withSources(shownCodeOf(programs.asWritten), target, {
    findings: [{ ...finding, explains: 0 }],
    warnings: [],
  });
  return findings.map((placed) => ({ finding: placed, scenario: counterexample.scenario, part: part.id, sources }))[0];
}
