import { range } from '../../reference/cells.js';
import type { Scenario } from '../../reference/game.js';
import { glibcRandom } from '../../reference/random.js';
import { failingAlike, investigate } from '../diagnose/investigate.js';
import { Lab } from '../diagnose/lab.js';
import type { Evidence } from '../oracle/oracle.js';
import type { Finding, SourceFile } from '../result.js';
import { NO_AIDS } from '../run/types.js';
import { GradeError } from '../shared/errors.js';
import { type GameAssignment, partFor } from '../suite/assignment.js';
import { asGameScenario } from '../suite/scenario.js';
import { type HostOptions, withCandidate } from './open.js';
import { passable } from './propose.js';
import { withSources } from './sources.js';

export const DEFAULT_RUNS = 500;
const BATCH = 25;

export interface FuzzOptions extends HostOptions {
  seed: number;
  runs?: number;
  onProgress?: (done: number, total: number) => void;
}

export interface FuzzResult {
  seed: number;
  /** How many games were played. */
  runs: number;
  /** The first game that broke the rules, cut down. */
  found?: { finding: Finding; scenario: Scenario; part: string; sources?: SourceFile[] };
}

/** Plays seeded random games until one breaks the rules. */
export function fuzz(
  target: string | readonly string[],
  assignment: GameAssignment,
  options: FuzzOptions,
): Promise<FuzzResult> {
  const { seed, runs = DEFAULT_RUNS } = options;
  const { game } = assignment;
  return withCandidate(target, assignment, options, async (opened) => {
    const { buildFailure } = opened.programs.first;
    if (buildFailure) throw new GradeError(`The program does not compile. Fix this first:\n${buildFailure.log}`);
    const { explainer } = opened.oracle;
    const { rules: theory } = explainer;
    const random = glibcRandom(seed);
    const invent = (): Scenario => passable(assignment, game.invent(random));

    for (let done = 0; done < runs; done += BATCH) {
      const scenarios = range(Math.min(BATCH, runs - done)).map(invent);
      const batch: Evidence[] = await Promise.all(
        scenarios.map(async (scenario) => ({ scenario, transcripts: await opened.candidate.play(scenario) })),
      );
      options.onProgress?.(done + batch.length, runs);
      for (const [index, evidence] of batch.entries()) {
        const [slip] = theory.slipsIn(evidence);
        if (slip === undefined) continue;
        const part = partFor(assignment, slip.topics);
        const stillFails = failingAlike(explainer, theory, explainer.symptomOf(evidence, slip));
        const inquiry = { theory, start: { ...evidence, slip }, stillFails, history: batch, part, aids: NO_AIDS };
        const { finding, witness } = await investigate(new Lab(opened, []), inquiry);
        const { findings, sources } = withSources(opened.programs.first, target, {
          findings: [{ ...finding, explains: 0 }],
          warnings: [],
        });
        return {
          seed,
          runs: done + index + 1,
          found: findings.map((placed) => ({
            finding: placed,
            scenario: asGameScenario(witness.scenario),
            part: part.id,
            sources,
          }))[0],
        };
      }
    }
    return { seed, runs };
  });
}
