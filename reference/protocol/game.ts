import { directionOf, KEY_OF, sizeName, toDigits } from '../cells.js';
import type {
  Direction,
  Fault,
  Game,
  GameStep,
  NewTiles,
  Picture,
  Random,
  Randomness,
  Setup,
  Sketch,
  State,
} from '../game.js';
import { glibcRandom } from '../random.js';
import { account, type Wording } from './account.js';
import { adopt, blame, exercises, stillShows } from './follow.js';
import { isFrame, readFrame } from './frames.js';
import { describeSpots, type Mistake } from './mistake.js';
import type { EngineRules } from './rules.js';
import { protocolSketches } from './sketches.js';
import { apply, frameOf, splitCommands, start, topicOf } from './steps.js';

/** What an engine adds to its rules to make a whole game. */
interface Design<OwnRules extends EngineRules>
  extends Wording,
    Pick<
      Game,
      | 'checkSetup'
      | 'defaultSetup'
      | 'colours'
      | 'findBias'
      | 'sampling'
      | 'invent'
      | 'simplify'
      | 'turned'
      | 'clarified'
      | 'revalued'
      | 'featuresOfMove'
    > {
  rules: OwnRules;
  mistakes: readonly (Mistake<OwnRules> | Mistake<EngineRules>)[];
  /** The cases about this engine's own boards and moves. */
  sketches(random: Random): Sketch[];
  /** A board with some moves left in it, for the cases about the protocol. */
  sampleBoard(random: Random): Setup;
  newTiles?(before: State, direction: Direction, digits: string): NewTiles;
  pictureOfMove?(before: State, direction: Direction, digits: string): Picture | undefined;
}

export function createGame<OwnRules extends EngineRules>(design: Design<OwnRules>, rules = design.rules): Game {
  const { checkSetup, defaultSetup, colours, findBias, sampling, invent, simplify, turned, revalued, labels } = design;
  const newTilesIn = ({ before, command }: GameStep, line: string): NewTiles | undefined => {
    const direction = directionOf(command);
    return before && direction && design.newTiles?.(before, direction, readFrame(rules, line).digits);
  };
  const wrongCells = (step: GameStep, line: string, randomness: Randomness): number[] => {
    const [spawn] = (randomness.missing !== undefined && newTilesIn(step, line)?.cells) || [];
    const expected = toDigits(step.after.board.cells);
    return [...step.after.board.cells.keys()].filter(
      (at) => expected[at] !== line[at] && (at !== spawn || expected[at] !== '0'),
    );
  };
  return {
    clarified: design.clarified,
    sketches() {
      const random = glibcRandom(1);
      return [
        ...design.sketches(random),
        ...protocolSketches(createGame(design), rules, () => design.sampleBoard(random)),
      ];
    },
    checkSetup,
    defaultSetup,
    colours,
    findBias,
    sampling,
    invent,
    simplify,
    turned,
    revalued,
    featuresOfMove: design.featuresOfMove,
    display: {
      labels: Object.fromEntries(labels.map((label, value) => [toDigits([value]), label])),
      fields: rules.fields,
    },
    controls: {
      ...Object.fromEntries(Object.entries(KEY_OF).map(([direction, key]) => [key, direction])),
      ...(rules.undoDepth > 0 ? { u: 'undo' } : {}),
      ry: 'restart',
      qy: 'quit',
    },
    start: (setup, saved, randomness) => start(rules, setup, saved, randomness),
    commands: (keys) => splitCommands(rules, keys),
    withQuit: (keys) => `${keys}${splitCommands(design.rules, keys).join('') === keys ? '' : 'n'}qy`,
    apply: (state, command, randomness) => apply(rules, state, command, randomness),
    frame: (state) => frameOf(rules, state),
    hasWon: (state) => rules.status(state) === 'won',
    topicOf: (command) => topicOf(rules, command),
    isFrame: (state, line) => isFrame(rules, state, line),
    blame: (step, line, randomness) => blame(rules, step, line, randomness),
    adopt: (step, line, randomness) => adopt(rules, step, line, randomness),
    exercises: (step, wrong) =>
      wrong ? stillShows(rules, step, wrong.line, wrong.randomness) : exercises(rules, step),
    faults: design.mistakes,
    withFaults(faults) {
      let varied = rules;
      for (const { fault, spots } of faults) varied = { ...varied, ...mistakeOf(design, fault).vary(varied, spots) };
      return createGame(design, varied);
    },
    describeSpots: (faultAt) => describeSpots(faultAt, (value) => labels[value] ?? '?'),
    wrongCells,
    picture(step, line, randomness) {
      const frame = frameOf(rules, step.after);
      const direction = line === frame ? undefined : directionOf(step.command);
      const ofMove =
        step.before && direction && design.pictureOfMove?.(step.before, direction, readFrame(rules, line).digits);
      if (ofMove) return { ...ofMove, expected: ofMove.expected + frame.slice(ofMove.expected.length) };
      return { expected: frame, plus: randomness.missing, wrongCells: wrongCells(step, line, randomness) };
    },
    isClear: (step, line) => newTilesIn(step, line)?.isSure ?? true,
    account: (step, line, randomness) => account(design, step, line, randomness),
    setupFor: (state, like) => ({
      ...like,
      ...(like.size === undefined ? {} : { size: sizeName(state.shape) }),
      populate: toDigits(state.board.cells),
    }),
  };
}

function mistakeOf<OwnRules extends EngineRules>(design: Design<OwnRules>, fault: Fault): Mistake<OwnRules> {
  const found = design.mistakes.find((known) => known === fault);
  if (found === undefined) throw new RangeError(`The fault ${fault.id} belongs to another game.`);
  return found as Mistake<OwnRules>;
}
