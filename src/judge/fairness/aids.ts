import type { Aids } from '../../run/aids.js';
import type { MemoryProblem } from '../../run/types.js';
import type { Part } from '../../suite/assignment.js';
import type { Attempt, Cause, JudgeContext } from '../attempt.js';
import { MAIN, writersOf } from './owner.js';
import { usedFunctions } from './used.js';

/**
 * The aids that may take another part's slip out of an attempt's way. Each adds one thing to those that it had. The
 * narrowest come first, because a wide one could also hide a mistake of the part that is being marked.
 */
export async function aidsAgainst(
  cause: Cause,
  attempt: Attempt,
  { assignment, candidate }: JudgeContext,
): Promise<Aids[]> {
  const { aids, testCase, evidence } = attempt;
  if (cause.neededFile !== undefined) return [{ ...aids, file: cause.neededFile }];
  const { functions, helpers = [] } = await candidate.seams();
  const problem = evidence.transcripts[cause.slip.run]?.memoryError;
  const replacing = (names: readonly string[]): Aids[] => {
    const fresh = names.filter((name) => !aids.standIns.includes(name) && !testCase.part.functions?.includes(name));
    return fresh.length === 0 ? [] : [{ ...aids, standIns: [...aids.standIns, ...fresh].sort() }];
  };

  const [faulty = cause.owner] = writersOf(assignment.parts, cause.culprit);
  const suspects = faulty?.functions ?? [];
  const replaceable = functions.filter((name) => suspects.includes(name));
  // The stand-in for main calls each of them.
  const used = replaceable.includes(MAIN) ? await usedFunctions(candidate) : [];
  const hasAllFunctions = assignment.parts.every((part) => (part.functions ?? []).every((name) => used.includes(name)));
  const helper = mayLeaveOut(cause, testCase.part) ? helpers.find((name) => name === calledByMain(problem)) : undefined;
  const line = problem?.fault === 'buffer-overflow' ? problem.allocatedAt[0]?.line : undefined;
  const canPad = line !== undefined && !aids.paddedLines.includes(line);
  // A free that does nothing would pass for a leak, where the leak checker cannot see that it was called.
  const wouldFakeLeak = testCase.check === 'leaks' && candidate.reportsMemoryErrors;
  const canForgive = cause.isMemoryError && !aids.isLenient && (await candidate.canBeLenient());
  return [
    ...replacing(replaceable.filter((name) => name !== MAIN)),
    ...(canForgive && canPad ? [{ ...aids, paddedLines: [...aids.paddedLines, line] }] : []),
    ...(helper === undefined ? [] : [{ ...aids, leftOut: [...aids.leftOut, helper] }]),
    // Main calls every part, and any of them may have a mistake in it.
    ...replacing(hasAllFunctions ? replaceable.filter((name) => name === MAIN) : []),
    ...(canForgive && !wouldFakeLeak ? [{ ...aids, isLenient: true }] : []),
  ];
}

function calledByMain(problem: MemoryProblem | undefined): string | undefined {
  const stack = problem?.stack.map(({ inFunction }) => inFunction) ?? [];
  return stack[stack.indexOf(MAIN) - 1];
}

/** Unless the crash is known to be that of main's other writer, the helper may be the very code that is being marked. */
function mayLeaveOut({ culprit, owner }: Cause, part: Part): boolean {
  const writesMain = (one: Part | undefined): boolean => one?.functions?.includes(MAIN) === true;
  return culprit === MAIN && (!writesMain(part) || writesMain(owner));
}
