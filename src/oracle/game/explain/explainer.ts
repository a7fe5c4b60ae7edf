import { type Game, type Scenario, TOPICS } from '../../../../reference/game.js';
import { adviceFor, type GameAssignment } from '../../../suite/assignment.js';
import { signOfEnding } from '../../describe-ending.js';
import { exited } from '../../endings.js';
import type { Explainer } from '../../explainer.js';
import type { Slip } from '../../oracle.js';
import { samePlace } from '../../slips.js';
import { follow, slipsOf } from '../follow.js';
import type { Evidence, Theory } from '../types.js';
import { describeSlip, describeSpoilt } from './describe-slip.js';
import { toExample } from './example.js';
import { generalHint } from './hints.js';
import { withLostOutput } from './lost-output.js';
import { nameFault } from './name-fault.js';
import { compare, proposals } from './smaller.js';

export function createGameExplainer(assignment: GameAssignment): Explainer<Scenario> {
  const { game } = assignment;
  return {
    display: game.display,
    rules: theoryOf(game),
    faultTitles: Object.fromEntries(
      game.faults.toReversed().map(({ id, summary }) => [id, summary.replace(/\.$/, '')]),
    ),
    compare,
    rankOf: (slip) => TOPICS.indexOf(slip?.topics[0] ?? 'chance') / TOPICS.length,
    symptomOf: (evidence, slip) => symptomOf(assignment, evidence, slip),
    async toShow(bench, witness) {
      const { slip: found } = witness;
      const shown = await withLostOutput(bench, game, witness);
      const { slips } = follow(game, shown.scenario, shown.transcripts);
      const inPlace = slips.filter((one) => (shown === witness ? samePlace(one, found) : one.kind === found.kind));
      return { ...shown, slip: inPlace.find(({ kind }) => kind === found.kind) ?? inPlace[0] ?? slips[0] ?? found };
    },
    describe: (witness, audience) => describeSlip(assignment, witness, audience),
    describeSpoilt,
    hintFor: generalHint,
    hintForHidden: 'The command grade fuzz plays random games with your program, and may find an example.',
    example: (...given) => toExample(assignment, ...given),
  };
}

function theoryOf(game: Game): Theory {
  return {
    slipsIn: (evidence) => slipsOf(game, evidence),
    smaller: (witness) => proposals(game, witness),
    // The smallest tiles are the very ones that new tiles have.
    isClear({ scenario, transcripts, slip }) {
      const frame = follow(game, scenario, transcripts).runs[slip.run]?.[slip.index];
      return slip.kind !== 'wrong-output' || frame?.line === undefined || game.isClear(frame.step, frame.line);
    },
    async name(bench, witness, history) {
      const { slip } = witness;
      const isThrown = witness.transcripts[slip.run]?.uncaught !== undefined && slip.kind !== 'wrong-output';
      const isPlain = isThrown || slip.kind === 'form' || (slip.kind === 'wrong-refusal' && slip.how === 'plays-on');
      const faultAt = isPlain ? undefined : await nameFault(bench, game, witness, history);
      if (faultAt === undefined) return undefined;
      const { id, summary, hint } = faultAt.fault;
      const where = faultAt.isRightElsewhere && game.describeSpots(faultAt);
      return {
        fault: id,
        message: where ? `${summary} ${where}` : summary,
        hint,
        theory: theoryOf(game.withFaults([faultAt])),
      };
    },
  };
}

function symptomOf(assignment: GameAssignment, { transcripts }: Evidence, slip: Slip): string {
  const transcript = transcripts[slip.run];
  if (transcript?.uncaught !== undefined && slip.kind !== 'wrong-output') return signOfEnding(transcript);
  if (slip.kind === 'form') return slip.signature;
  const isSilent = slip.index === 0 && (slip.kind === 'stopped' || slip.kind === 'wrong-refusal');
  const advice = isSilent && adviceFor(assignment, transcript?.stdout ?? '');
  if (advice) return advice.fault;
  if (slip.kind !== 'wrong-output' && transcript !== undefined && !exited(transcript)) return signOfEnding(transcript);
  if (isSilent && transcript?.stdout === '') return 'silent';
  if (slip.kind === 'stopped' && slip.text !== undefined) return 'no frame';
  return slip.kind === 'wrong-refusal' ? `${slip.kind} ${slip.how}` : `${slip.kind} ${slip.topics[0]}`;
}
