import type { Refusal, Topic } from '../../reference/game.js';

/** One place where a program left the rules. */
export type Slip = WrongOutputSlip | Overrun | Stop | WrongRefusal | WrongExit | FormSlip;

interface SlipPlace {
  /** Which of the scenario's runs. */
  run: number;
  /** Which step of that run. 0 is the start. */
  index: number;
  /** What the step was about. For a skipped or repeated answer, what any of the steps that it could be were about. */
  topics: readonly Topic[];
}

export interface WrongOutputSlip extends SlipPlace {
  kind: 'wrong-output';
  detail: Misprints | { kind: 'surplus' } | { kind: 'other' };
}

/** All that is wrong is that some values show as others. Code that turns values into text is often shared by parts. */
export interface Misprints {
  kind: 'misprints';
  pairs: readonly { value: string; shownAs: string }[];
  /** Values that are only missing, or in the wrong places, also differ one by one. Then this is false. */
  isCertain: boolean;
}

/** The program went on answering after it should have ended. */
interface Overrun extends SlipPlace {
  kind: 'overran';
}

/** The program crashed, hung or ended too soon. */
export interface Stop extends SlipPlace {
  kind: 'stopped';
  when: 'before-answer' | 'after-last-answer';
  /** What it printed in place of the answer. */
  text?: string;
}

/** Input that must be refused was not, or not in the right way. */
export interface WrongRefusal extends SlipPlace {
  kind: 'wrong-refusal';
  how: 'message' | 'exit-code' | 'plays-on';
  refusal: Refusal;
  text?: string;
}

/** The output is right, and the exit code that is part of the answer is not. */
interface WrongExit extends SlipPlace {
  kind: 'wrong-exit';
}

/** The answers are right, and only their form is not. */
export interface FormSlip extends SlipPlace {
  kind: 'form';
  how: 'stray' | 'skipped' | 'repeated' | 'miscased' | 'exit-code';
  text?: string;
  /** For stray text: what the other lines that the same code prints are likely to have too. */
  keyword?: string;
}

export function samePlace(left: SlipPlace, right: SlipPlace): boolean {
  return left.run === right.run && left.index === right.index;
}

export function isBefore(left: SlipPlace, right: SlipPlace): boolean {
  return left.run < right.run || (left.run === right.run && left.index < right.index);
}

export function isForm(slip: Slip): slip is FormSlip {
  return slip.kind === 'form';
}

/** The same for all the slips that one line of code makes. */
export function formKey({ how, keyword }: FormSlip): string {
  return `${how} ${keyword}`;
}

export function misprintsIn(slip: Slip): Misprints | undefined {
  return slip.kind === 'wrong-output' && slip.detail.kind === 'misprints' ? slip.detail : undefined;
}

/** Whether what comes after the slip can still be read. */
export function letsRunGoOn({ kind }: Slip): boolean {
  return kind === 'wrong-output' || kind === 'form';
}

/** Whether a model has the program right at this slip, and did not give up on the run before it. */
export function clears(remaining: readonly Slip[], slip: Slip): boolean {
  const isStillThere = (other: Slip): boolean => samePlace(other, slip) && (isForm(slip) || !isForm(other));
  const endedEarlier = (other: Slip): boolean => other.run === slip.run && isBefore(other, slip) && !letsRunGoOn(other);
  return !remaining.some((other) => isStillThere(other) || endedEarlier(other));
}
