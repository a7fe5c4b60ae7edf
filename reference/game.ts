/** What a frame can be right or wrong about, root causes first. Assignment files give each topic to a part. */
export const TOPICS = [
  'start',
  'populate',
  'move',
  'score',
  'ending',
  'restart',
  'undo',
  'best',
  'chance',
  'other',
  'quit',
] as const;
export type Topic = (typeof TOPICS)[number];

export type Direction = 'left' | 'right' | 'up' | 'down';

/** The program's arguments by meaning. The assignment decides their order. */
export interface Setup {
  size?: string;
  populate?: string;
  seed?: string;
}

/** One run of a program. `keys` holds one character for each byte, without the final quit. */
export interface Run {
  setup: Setup;
  keys: string;
}

/** Runs that follow one another in the same folder. */
export type GameScenario = readonly Run[];

/** What lasts from one run to the next: the best score for each size. */
export type Saved = Readonly<Record<string, number>>;

/** A whole number from 0 to 2^31 - 1 at each call. */
export type Random = () => number;

/** One random choice. A new tile has a place; a shuffle has none. */
export interface RandomDraw {
  outcome: string;
  place?: { chosen: number; empty: readonly number[]; cells: number };
}

/**
 * Where the random choices of one step come from. With `seen`, the rules take the choice that this frame shows, if it
 * is a legal one. So the same rules both play the game and follow a candidate.
 */
export interface Randomness {
  random: Random;
  seen?: string;
  draws: RandomDraw[];
  /** Set by the rules when `seen` shows no legal choice: what had to be there, in words. */
  missing?: string;
}

export interface Board {
  cells: readonly number[];
  score: number;
}

export interface UndoHistory {
  board: Board;
  /** The candidate may or may not have recorded this move, through a fault in its moves and not in its undo. */
  doubtful: boolean;
  earlier: UndoHistory | undefined;
}

export interface Shape {
  columns: number;
  rows: number;
}

export interface State {
  shape: Shape;
  board: Board;
  /** The populated cells that a restart returns to. */
  initial: readonly number[] | undefined;
  /** A seed was among the arguments. The rules take no notice, but a faulty restart may. */
  isSeeded: boolean;
  /** The candidate's first frame was wrong, so a wrong restart may have the same cause. */
  doubtfulStart: boolean;
  history: UndoHistory | undefined;
  undosLeft: number;
  /** The boards of the game before the last restart. An undo that reaches one is the restart's fault. */
  abandoned?: UndoHistory;
  saved: Saved;
  over: boolean;
  /** Only fault models set these two. */
  halt?: 'crash' | 'hang';
  mark?: boolean;
}

export interface Refusal {
  refusal: string;
  exit: number;
  /** The handout promises that this input never comes, so no mark is lost on it. */
  optional: boolean;
  /** Only a fault model sets this: its refusal stands for every message but this one. */
  anyTextBut?: string;
}

/** How to draw a frame: the name of each cell digit, and of each field after the cells. */
export interface Display {
  labels: Readonly<Record<string, string>>;
  fields: readonly string[];
}

/** Where a fault can strike. An absent property means anywhere. */
export interface Spot {
  direction?: Direction;
  value?: number;
}

/** One form of a known mistake. Forms of the same mistake share an id. */
export interface Fault {
  id: string;
  /** The topics where it may cost marks, its own first. */
  topics: readonly Topic[];
  summary: string;
  hint: string;
  spots: readonly Spot[];
  /** False for a form that is too like another to measure a suite by. */
  audited: boolean;
}

export interface FaultAt {
  fault: Fault;
  spots: readonly Spot[];
}

/** One step of a run. At the start there is no `before`, and `command` is empty. */
export interface GameStep {
  before: State | undefined;
  command: string;
  after: State;
}

export interface NewTiles {
  /** When it is not sure, those that could be the new tile, the likeliest first. */
  cells: readonly number[];
  isSure: boolean;
}

/** A step as it is shown to a student. */
export interface Picture {
  expected: string;
  /** A random choice that must be there too. */
  plus?: string;
  wrongCells: number[];
  /** The tiles of a wrong board that are surely new, and were not moved there. */
  newCells?: readonly number[];
}

export interface Bias {
  fault: string;
  account: string;
}

/** Enough to play a game. */
export interface Playing {
  display: Display;
  /** The keys that do something, and what each does. */
  controls: Readonly<Record<string, string>>;
  /** Why the grader cannot pass this setup to a program, if it cannot. */
  checkSetup(setup: Setup): string | undefined;
  defaultSetup: Setup;
  start(setup: Setup, saved: Saved, randomness: Randomness): State | Refusal;
  /** Splits keys into commands. One frame follows each. */
  commands(keys: string): string[];
  /** The keys, then whatever ends the run from any prompt. */
  withQuit(keys: string): string;
  apply(state: State, command: string, randomness: Randomness): State;
  frame(state: State): string;
  hasWon(state: State): boolean;
  /** The colour of each cell for `grade play`, as an index into the 256-colour palette. */
  colours(state: State): number[];
}

/** Reading the frames of a program that may be wrong. */
interface Following {
  topicOf(command: string): Topic;
  isFrame(state: State, line: string): boolean;
  /** The topics at fault when the candidate prints `line` in place of the step's frame. */
  blame(step: GameStep, line: string, randomness: Randomness): Topic[];
  /** Takes the candidate's wrong frame as the truth, so that later steps are judged against its own boards. */
  adopt(step: GameStep, line: string, randomness: Randomness): State;
  /** The topics that this step puts to the test by changing something. Given a wrong frame, those it still gets right. */
  exercises(step: GameStep, wrong?: { line: string; randomness: Randomness }): Topic[];
  /** What the draws of a program show to be wrong with its randomness. */
  findBias(draws: readonly RandomDraw[]): Bias | undefined;
  /** The cells of `line` that differ from the step's frame, apart from the likeliest new tile. */
  wrongCells(step: GameStep, line: string, randomness: Randomness): number[];
  picture(step: GameStep, line: string, randomness: Randomness): Picture;
  /** Whether a student could tell the new tile in `line` from the others. */
  isClear(step: GameStep, line: string): boolean;
  /** A plain account of how `line` differs from the step's frame. */
  account(step: GameStep, line: string, randomness: Randomness): string;
}

/** The known mistakes, as variations on the rules. */
interface Modelling {
  faults: readonly Fault[];
  withFaults(faults: readonly FaultAt[]): Game;
  describeSpots(faultAt: FaultAt): string | undefined;
}

/** One thing that a move asks of a program. */
export interface MoveFeature {
  kind: 'slide' | 'no-slide' | 'pattern' | 'value' | 'place';
  id: string;
}

/** A case that the rules call for. */
export interface Sketch {
  topic: Topic;
  /** Another topic that its steps are on. It suits only a part that carries that. */
  alsoOn?: Topic;
  name: string;
  scenario: GameScenario;
  weight?: number;
  check?: 'leaks' | 'randomness';
  repeat?: number;
}

/** Making scenarios, and others like them. */
interface Varying {
  /** A suite for these rules. It is the same each time. */
  sketches(): Sketch[];
  /** A random scenario that is likely to show a mistake. With a spot, a small one aimed at it. */
  invent(random: Random, spot?: Spot): GameScenario;
  /** A run that makes enough random choices to check, when it is repeated this often. */
  sampling: { run: Run; repeat: number };
  /** Simpler runs of the same kind, the boldest first. */
  simplify(run: Run): Run[];
  /** Like runs, in which a new tile may be easier to tell from the others. */
  clarified(run: Run): Run[];
  /** The same run with the board and the moves turned to face each other way. */
  turned(run: Run): Run[];
  /** The same run with other tiles in the same places. Only the reference can tell whether it plays out alike. */
  revalued(run: Run, random: Random): Run;
  /** What a move asks of a program. Two moves are alike in so far as they share these. */
  featuresOfMove(before: State, direction: Direction): MoveFeature[];
  /** A setup that starts from this state's board. */
  setupFor(state: State, like: Setup): Setup;
}

/** All that the grader knows about a game. */
export interface Game extends Playing, Following, Modelling, Varying {}

export function isRefusal(start: State | Refusal): start is Refusal {
  return 'refusal' in start;
}
