import type { Transcript } from '../../../run/types.js';
import { oneLine, showBytes } from '../../../shared/text.js';
import { adviceFor, type GameAssignment } from '../../../suite/assignment.js';
import { describeEnding } from '../../describe-ending.js';
import { describeUncaught } from '../../describe-uncaught.js';
import { answerOf, exited } from '../../endings.js';
import { transcriptOf } from '../../evidence.js';
import type { Description, ReportContext } from '../../explainer.js';
import type { FormSlip, Slip, WrongRefusal } from '../../slips.js';
import { follow } from '../follow.js';
import type { GameFrame } from '../steps.js';
import type { GameCounterexample } from '../types.js';

const ONE_BOARD_EACH = 'Print the board exactly once after every key, even when the key changes nothing.';

/** A plain account of one slip, with a fault id when the cause needs no model to see. */
export function describeSlip(
  assignment: GameAssignment,
  counterexample: GameCounterexample,
  report: ReportContext,
): Description {
  const { game } = assignment;
  const { scenario, transcripts, slip } = counterexample;
  const transcript = transcriptOf(counterexample, slip);
  const frames = follow(game, scenario, transcripts).runs[slip.run];
  const printedNoFrame = frames?.every(({ line }) => line === undefined);
  const isSilent = slip.kind === 'stopped' || (slip.kind === 'wrong-refusal' && slip.how === 'message');
  const advice = printedNoFrame && isSilent && adviceFor(assignment, transcript.stdout);
  if (advice) return { fault: advice.fault, message: advice.message, hint: advice.hint };

  const frame = frames?.[slip.index];
  const code = answerOf(transcript).exit;
  if (transcript.uncaught !== undefined && slip.kind !== 'wrong-output') return describeUncaught(transcript.uncaught);
  if (slip.kind === 'form') return describeForm(slip, code, typedAt(assignment, frame));
  if (slip.kind === 'wrong-refusal') return describeRefusal(slip, code);
  if (slip.kind === 'wrong-output' && frame?.line !== undefined)
    return { message: game.account(frame.step, frame.line, frame.randomness) };
  if (slip.kind === 'overran' && transcript.ending.kind !== 'limit') return describeOverrun(slip);
  return describeStop(assignment, { slip, transcript, frame }, report);
}

function describeOverrun({ topics }: Slip): Description {
  const cause = topics.includes('ending') ? 'The game is over here' : 'The board should be printed once for each key';
  return { message: `${cause}, but the program prints more boards.` };
}

function describeStop(
  assignment: GameAssignment,
  { slip, transcript, frame }: { slip: Slip; transcript: Transcript; frame?: GameFrame },
  { isSource = false }: ReportContext,
): Description {
  const typed = typedAt(assignment, frame);
  const keys = frame && frame.step.command.length > 1 ? 'keys' : 'key';
  const when = typed === undefined ? 'at the start' : `at the ${keys} ${typed}`;
  if (!exited(transcript)) {
    const ending = describeEnding(transcript, isSource);
    const isPlaced = typed !== undefined && slip.kind === 'stopped';
    return isPlaced ? { ...ending, message: `${ending.message} It happens ${when}.` } : ending;
  }
  if (slip.kind === 'stopped' && slip.text !== undefined && frame !== undefined)
    return {
      message: `The program prints ${quoted(slip.text)} where the board should be, and then ends.`,
      hint: `Print the board as one line, exactly like ${assignment.game.frame(frame.step.after)}.`,
    };
  if (slip.index === 0)
    return { message: `The program ends before it prints the first board (exit code ${answerOf(transcript).exit}).` };
  return { message: `The program ends ${when}, but the game is not over. It should print the board and go on.` };
}

/** Nothing at the start. */
function typedAt({ keyboard }: GameAssignment, frame: GameFrame | undefined): string | undefined {
  return frame?.step.command ? oneLine(showBytes(keyboard.typed(frame.step.command), 2)) : undefined;
}

export function describeCorruptText(culprit: string, text: string): Description {
  return {
    message: `${oneLine(culprit)} puts the string ${quoted(text)} in a cell. No tile has that name, so the cell looks empty.`,
    hint: 'The handout lists the tiles. Each string must be exactly the same as there, and an empty cell must be NULL.',
  };
}

function describeRefusal({ how, refusal, text }: WrongRefusal, code: number): Description {
  if (how === 'exit-code') return { message: `The exit code should be ${refusal.exit}; yours is ${code}.` };
  if (how === 'plays-on')
    return {
      fault: 'refusal-no-exit',
      message: `The program prints the error message, but then starts the game. It should stop there, with exit code ${refusal.exit}.`,
      hint: 'Printing a message does not end a program, and a return ends only the function that it is in.',
    };
  const yours = text === undefined ? 'prints nothing' : `prints ${quoted(text)}`;
  return { message: `For this input, the program should print "${refusal.refusal}" and stop; yours ${yours}.` };
}

function quoted(text: string): string {
  return `"${oneLine(showBytes(text, 80))}"`;
}

function describeForm({ how, topics, text = '' }: FormSlip, code: number, key: string | undefined): Description {
  // Among frames that are all alike, there is no telling which is the missing one.
  const after = topics.length === 1 && key !== undefined ? ` after key ${key}` : '';
  if (how === 'stray') {
    return {
      fault: 'stray-output',
      message: `The program prints extra text between the boards: ${quoted(text)}.`,
      hint: 'Print only the boards. Send your own messages to stderr (standard error), where they cost no marks.',
    };
  }
  if (how === 'miscased')
    return {
      fault: 'letter-case',
      message: `The board ${quoted(text)} mixes up capital and small letters.`,
      hint: 'The digits of cells are capitals, and words are in small letters.',
    };
  if (how === 'skipped')
    return {
      fault: 'frame-skipped',
      message: `The board is not printed${after || ' after one of the keys'}.`,
      hint: ONE_BOARD_EACH,
    };
  if (how === 'repeated')
    return { fault: 'frame-repeated', message: 'The board is printed twice for one key.', hint: ONE_BOARD_EACH };
  return {
    fault: 'exit-code',
    message: `The exit code at the end of a game should be 0; yours is ${code}.`,
    hint: 'The exit code is what main returns, or what you pass to exit.',
  };
}
