import { glibcRandom } from '../../reference/random.js';
import { failingAlike, investigate } from '../diagnose/investigate.js';
import { Lab } from '../diagnose/lab.js';
import { generatorOf } from '../oracle/index.js';
import type { Evidence, Scenario } from '../oracle/oracle.js';
import { NO_AIDS } from '../run/types.js';
import type { Finding, SourceFile } from '../shapes/result.js';
import { GradeError } from '../shared/errors.js';
import { partFor } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import { partOf } from './faults/mutant-faults.js';
import { withGeneratedCalls } from './faults/open.js';
import { type HostOptions, withCandidate } from './open.js';
import { shownCodeOf, withSources } from './sources.js';

export const DEFAULT_RUNS = 500;
const BATCH = 25;

export interface FuzzOptions extends HostOptions {
  seed: number;
  runs?: number;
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
  { assignment: bare, cases }: Pick<Suite, 'assignment' | 'cases'>,
  options: FuzzOptions,
): Promise<FuzzResult> {
  const { seed, runs = DEFAULT_RUNS } = options;
  const assignment = await withGeneratedCalls(bare, options);
  const generator = generatorOf(assignment);
  return withCandidate(target, assignment, options, async (opened) => {
    const { buildFailure } = opened.programs.asWritten;
    if (buildFailure) throw new GradeError(`The program does not compile. Fix this first:\n${buildFailure.log}`);
    const { explainer } = opened.oracle;
    // A generated input may have no other command that shows it again.
    const again = [
      'fuzz',
      '--seed',
      String(seed),
      ...(runs === DEFAULT_RUNS ? [] : ['--runs', String(runs)]),
      ...opened.rerun.grade,
    ];
    const context = opened.oracle.mutation ? { ...opened, rerun: { ...opened.rerun, grade: again } } : opened;
    const { rules: theory } = explainer;
    const random = glibcRandom(seed);

    for (let done = 0; done < runs; done += BATCH) {
      const scenarios = await generator.fresh(random, Math.min(BATCH, runs - done), done / runs);
      const batch: Evidence[] = await Promise.all(
        scenarios.map(async (scenario) => ({ scenario, transcripts: await opened.candidate.play(scenario) })),
      );
      options.onProgress?.(done + batch.length, runs);
      for (const [index, evidence] of batch.entries()) {
        const [slip] = theory.slipsIn(evidence);
        if (slip === undefined) continue;
        const part = opened.oracle.mutation
          ? partOf(assignment, evidence.scenario, cases)
          : partFor(assignment, slip.topics);
        const stillFails = failingAlike(explainer, theory, explainer.symptomOf(evidence, slip));
        const inquiry = { theory, start: { ...evidence, slip }, stillFails, history: batch, part, aids: NO_AIDS };
        const { finding, witness } = await investigate(new Lab(context, []), inquiry);
        const { findings, sources } = withSources(shownCodeOf(opened.programs.asWritten), target, {
          findings: [{ ...finding, explains: 0 }],
          warnings: [],
        });
        return {
          seed,
          runs: done + index + 1,
          found: findings.map((placed) => ({
            finding: placed,
            scenario: witness.scenario,
            part: part.id,
            sources,
          }))[0],
        };
      }
    }
    return { seed, runs };
  });
}
