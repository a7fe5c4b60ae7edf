// Says which of all that the solution did in a run is the answer, which students must match.

import type { Transcript } from '../../run/types.js';
import { pairs } from '../../shared/lists.js';
import { isNoValue, toText } from '../../shared/literals.js';
import { oneLine } from '../../shared/text.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import { isWhole } from '../../suite/program-cases.js';
import type { Answer, Call, ProgramInput } from '../../suite/scenario.js';
import { answerOf } from '../endings.js';
import { shortened } from './describe-mismatch.js';
import { AnswerLines, withoutPrompts } from './prompts.js';
import { isSameValue } from './values.js';

export type Played = readonly [ProgramInput, Transcript];

/** One run cannot show what is a prompt, or whether a function returns a value, so it looks at all of them first. */
export class AnswerReader {
  readonly answerLines = new AnswerLines();
  readonly #returning = new Set<string>();

  constructor(
    readonly assignment: ProgramAssignment,
    played: readonly Played[],
  ) {
    const noneYet = new AnswerLines();
    for (const [{ call, stdin }, transcript] of played) {
      if (transcript.reads !== undefined) this.answerLines.add(withoutPrompts(transcript, noneYet).text, stdin);
      if (call !== undefined && returnsValue(transcript)) this.#returning.add(call.name);
    }
  }

  answerIn([input, transcript]: Played): Answer {
    const { call, stderr, writes = {} } = transcript;
    const answer = {
      stdout: withoutPrompts(transcript, this.answerLines).text,
      exit: answerOf(transcript).exit,
      stderr: input.stored.stderr === undefined ? undefined : stderr,
      writes: Object.keys(writes).length > 0 ? writes : undefined,
    };
    if (input.call === undefined || call?.kind !== 'returned') return answer;
    const givesValue = this.#givesValue(input.call, transcript);
    const changed = !givesValue || this.assignment.program.changes ? changedPlaces(input.call, call.after) : [];
    // A sort that is given a sorted array changes nothing, and that array is still its answer.
    const doesNothingElse = !givesValue && answer.stdout === '' && answer.writes === undefined;
    const first = changed.length === 0 && doesNothingElse ? changeablePlaces(call.after).slice(0, 1) : [];
    const places = [...changed, ...first, ...Object.keys(input.stored.changes ?? {}).map(Number)];
    const given = input.call.args.map(toText);
    const changes = Object.fromEntries(places.map((place) => [place, call.after[place - 1] || given[place - 1] || '']));
    return { ...answer, returns: call.value, changes: places.length > 0 ? changes : undefined };
  }

  /** What the teacher must say first, if a function has a value and also changes an argument. */
  questionIn(played: readonly Played[]): string | undefined {
    const { program, locate } = this.assignment;
    for (const [{ call, stored }, transcript] of program.changes === undefined ? played : []) {
      if (call === undefined || transcript.call?.kind !== 'returned' || isWhole(stored)) continue;
      const [place] = this.#givesValue(call, transcript) ? changedPlaces(call, transcript.call.after) : [];
      if (place === undefined) continue;
      return `${locate(['rules'])}: in your solution, ${shortened(call.text)} returns a value and also changes argument ${place}. Must a student's ${oneLine(call.name)} change it in the same way? Say so under rules, with "changes: true" or "changes: false".`;
    }
    return undefined;
  }

  #givesValue({ name }: Call, transcript: Transcript): boolean {
    return this.#returning.has(name) || returnsValue(transcript);
  }
}

function returnsValue({ call }: Transcript): boolean {
  return call?.kind === 'returned' && !isNoValue(call.value);
}

/** Places count from 1. */
function changeablePlaces(after: readonly string[]): number[] {
  return after.flatMap((value, index) => (value === '' ? [] : [index + 1]));
}

function changedPlaces({ args }: Call, after: readonly string[]): number[] {
  return pairs(args, after).flatMap(([given, value], index) =>
    value === '' || isSameValue(toText(given), value, { ignore: [] }) ? [] : [index + 1],
  );
}
