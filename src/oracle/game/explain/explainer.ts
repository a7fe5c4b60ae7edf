import type { Topic } from '../../../../reference/game.js';
import { type Game, type GameScenario, TOPICS } from '../../../../reference/game.js';
import { adviceFor, type GameAssignment } from '../../../suite/assignment.js';
import { signOfEnding } from '../../describe-ending.js';
import { exited } from '../../endings.js';
import type { Explainer, FaultModel } from '../../explainer.js';
import type { Slip } from '../../oracle.js';
import { formKey, samePlace } from '../../slips.js';
import { follow, slipsOf } from '../follow.js';
import type { GameEvidence } from '../types.js';
import { describeCorruptText, describeSlip } from './describe-slip.js';
import { toExample } from './example.js';
import { withLostOutput } from './lost-output.js';
import { nameFault } from './name-fault.js';
import { findOneRow } from './one-row.js';
import { compare, proposals } from './smaller.js';

const LIKENESS: Readonly<Record<Topic, string>> = {
  start: 'at the start',
  populate: 'at the start',
  move: 'after a move',
  score: 'in the score',
  ending: 'at the end of the game',
  restart: 'at a restart',
  undo: 'after an undo',
  best: 'in the best score',
  chance: 'in a random choice',
  other: 'after a key that should do nothing',
  quit: 'after the key that quits',
};

export function createGameExplainer(assignment: GameAssignment): Explainer<GameScenario> {
  const { game } = assignment;
  return {
    display: game.display,
    rules: modelOf(game),
    faultTitles: Object.fromEntries(
      game.faults.toReversed().map(({ id, summary }) => [id, summary.replace(/\.$/, '')]),
    ),
    compare,
    rankOf: (slip) => TOPICS.indexOf(slip?.topics[0] ?? 'chance') / TOPICS.length,
    symptomOf: (evidence, slip) => symptomOf(assignment, evidence, slip),
    async toShow(experiments, counterexample) {
      const { slip: found } = counterexample;
      const shown = await withLostOutput(experiments, game, counterexample);
      const { slips } = follow(game, shown.scenario, shown.transcripts);
      const inPlace = slips.filter((one) =>
        shown === counterexample ? samePlace(one, found) : one.kind === found.kind,
      );
      return { ...shown, slip: inPlace.find(({ kind }) => kind === found.kind) ?? inPlace[0] ?? slips[0] ?? found };
    },
    describe: (counterexample, report) => describeSlip(assignment, counterexample, report),
    describeCorruptText,
    likenessOf: ({ kind, topics: [topic] }) => (kind === 'wrong-output' && topic ? LIKENESS[topic] : undefined),
    forgiven: 'other new tiles, Windows line ends, and spaces at the end of a line',
    hintForHidden: 'The command grade fuzz plays random games with your program, and may find an example.',
    example: (...given) => toExample(assignment, ...given),
  };
}

function modelOf(game: Game): FaultModel<GameScenario> {
  return {
    slipsIn: (evidence) => slipsOf(game, evidence),
    smaller: (counterexample) => proposals(game, counterexample),
    // The smallest tiles are the very ones that new tiles have.
    isClear({ scenario, transcripts, slip }) {
      const frame = follow(game, scenario, transcripts).runs[slip.run]?.[slip.index];
      return slip.kind !== 'wrong-output' || frame?.line === undefined || game.isClear(frame.step, frame.line);
    },
    async name(experiments, counterexample, history) {
      const { slip } = counterexample;
      const isThrown = counterexample.transcripts[slip.run]?.uncaught !== undefined && slip.kind !== 'wrong-output';
      const isPlain = isThrown || slip.kind === 'form' || (slip.kind === 'wrong-refusal' && slip.how === 'plays-on');
      const oneRow =
        slip.kind === 'wrong-output' ? findOneRow(game, modelOf(game), [counterexample, ...history]) : undefined;
      if (oneRow !== undefined) return oneRow;
      const faultAt = isPlain ? undefined : await nameFault(experiments, game, counterexample, history);
      if (faultAt === undefined) return undefined;
      const { id, summary, hint } = faultAt.fault;
      const where = faultAt.isRightElsewhere && game.describeSpots(faultAt);
      return {
        fault: id,
        message: where ? `${summary} ${where}` : summary,
        hint,
        model: modelOf(game.withFaults([faultAt])),
      };
    },
  };
}

function symptomOf(assignment: GameAssignment, { transcripts }: GameEvidence, slip: Slip): string {
  const transcript = transcripts[slip.run];
  if (transcript?.uncaught !== undefined && slip.kind !== 'wrong-output') return signOfEnding(transcript);
  if (slip.kind === 'form') return formKey(slip);
  const isSilent = slip.index === 0 && (slip.kind === 'stopped' || slip.kind === 'wrong-refusal');
  const advice = isSilent && adviceFor(assignment, transcript?.stdout ?? '');
  if (advice) return advice.fault;
  if (slip.kind !== 'wrong-output' && transcript !== undefined && !exited(transcript)) return signOfEnding(transcript);
  if (isSilent && transcript?.stdout === '') return 'silent';
  if (slip.kind === 'stopped' && slip.text !== undefined) return 'no frame';
  return slip.kind === 'wrong-refusal' ? `${slip.kind} ${slip.how}` : `${slip.kind} ${slip.topics[0]}`;
}
