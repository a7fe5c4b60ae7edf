import { oneLine, showBytes } from '../../../shared/text.js';
import { type Assignment, adviceFor } from '../../../suite/assignment.js';
import { describeEnding } from '../../describe-ending.js';
import { exited } from '../../endings.js';
import type { Audience, Description, Witness } from '../../explainer.js';
import type { Slip } from '../../oracle.js';
import { follow } from '../follow.js';

const ONE_FRAME_EACH = 'Every key gets exactly one frame, also when it changes nothing.';

/** A plain account of one slip, with a fault id when the cause needs no model to see. */
export function describeSlip(
  assignment: Assignment,
  { scenario, transcripts, slip }: Witness,
  audience: Audience,
): Description {
  const { game } = assignment;
  const transcript = transcripts[slip.run];
  if (transcript === undefined) throw new RangeError('A slip lies in a run that did not happen.');
  const frames = follow(game, scenario, transcripts).runs[slip.run];
  const printedNoFrame = frames?.every(({ line }) => line === undefined) && slip.kind !== 'bad-exit';
  const advice = printedNoFrame && !slip.isForm && adviceFor(assignment, transcript.stdout);
  if (advice) return { fault: advice.fault, message: advice.message, hint: advice.hint };

  const frame = frames?.[slip.index];
  const quoted = `"${oneLine(showBytes(slip.text ?? '', 80))}"`;
  const code = transcript.ending.kind === 'exit' ? transcript.ending.code : 0;
  const key = frame?.step.command
    ? `key ${oneLine(showBytes(assignment.keyboard.typed(frame.step.command), 2))}`
    : undefined;
  if (slip.isForm) return describeForm(audience, slip, quoted, code, key);
  if (slip.kind === 'overran' && slip.refusal !== undefined) {
    return {
      fault: 'refusal-no-exit',
      message: `The program prints the refusal, but then plays on. It should stop there, with exit code ${slip.refusal.exit}.`,
      hint: 'Printing a message does not end a program, and a return ends only the function that it is in.',
    };
  }
  if (slip.kind === 'wrong-output' && frame?.line !== undefined) {
    return { message: game.account(frame.step, frame.line, frame.randomness) };
  }
  if (slip.kind === 'overran' && transcript.ending.kind !== 'limit') {
    const cause = slip.topics.includes('ending') ? 'The game is over here' : 'There is one frame for each command';
    return { message: `${cause}, but the program prints more frames.` };
  }
  if (!exited(transcript)) {
    const ending = describeEnding(transcript, audience.source !== undefined);
    const isPlaced = key !== undefined && slip.kind === 'stopped';
    return isPlaced
      ? { ...ending, message: `${ending.message} Its frames stop at step ${slip.index}, ${key}.` }
      : ending;
  }

  if (slip.kind === 'bad-exit')
    return { message: `The exit code should be ${slip.refusal?.exit ?? 0}; yours is ${code}.` };
  if (slip.refusal !== undefined) {
    const yours = slip.text === undefined ? 'prints nothing' : `prints ${quoted}`;
    return { message: `This input should be refused with "${slip.refusal.refusal}"; yours ${yours}.` };
  }
  if (slip.text !== undefined && frame !== undefined) {
    return {
      message: `The program prints ${quoted} where a frame should be, and exits with code ${code}.`,
      hint: `A frame is one line, exactly like ${game.frame(frame.step.after)}.`,
    };
  }
  if (slip.index === 0) return { message: `The program exits with code ${code} before its first frame.` };
  return { message: `The program exits with code ${code}, but the game is not over: a frame is missing.` };
}

function describeForm(
  { source = '' }: Audience,
  { kind, topics }: Slip,
  quoted: string,
  code: number,
  key: string | undefined,
): Description {
  // Among frames that are all alike, there is no telling which is the missing one.
  const after = topics.length === 1 && key !== undefined ? `, after ${key}` : '';
  if (kind === 'stray') {
    return {
      fault: 'stray-output',
      message: `There is stray text in the output: ${quoted} is not a frame.`,
      hint: 'Standard output is for frames only. Remove the printf, or print to standard error, which costs nothing.',
    };
  }
  if (kind === 'miscased')
    return {
      fault: 'letter-case',
      message: `The frame ${quoted} has letters in the wrong case.`,
      hint: 'The digits of cells are capitals, and words are in lower case.',
    };
  if (kind === 'skipped')
    return { fault: 'frame-skipped', message: `One frame is missing${after}.`, hint: ONE_FRAME_EACH };
  if (kind === 'repeated')
    return { fault: 'frame-repeated', message: 'A frame is printed twice.', hint: ONE_FRAME_EACH };
  const cause = /^\s*void\s+main\s*\(/m.test(source)
    ? ' The program has void main, which leaves the code to chance.'
    : '';
  return {
    fault: 'exit-code',
    message: `The exit code at the end of a game should be 0; yours is ${code}.${cause}`,
    hint: 'The exit code is what main returns, so declare it as int main, not void main, and return 0.',
  };
}
