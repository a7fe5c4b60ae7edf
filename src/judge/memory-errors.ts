import { type Attempt, isOwnStep, play } from './attempt.js';
import type { Isolator } from './fairness/isolate.js';
import { statusOf } from './fairness/status.js';
import type { CaseFailure } from './rules.js';

/** Runs each case that failed by a memory error again, leniently. Returns those whose output is then right. */
export async function findOnlyMemoryErrors(isolator: Isolator, charged: readonly CaseFailure[]): Promise<Set<Attempt>> {
  const { context } = isolator;
  const errors = charged.filter(mayBeMemoryError);
  if (errors.length === 0 || !context.assignment.memory_share) return new Set();
  const isOver = ({ cause: { slip } }: CaseFailure): boolean =>
    slip.kind === 'stopped' && slip.when === 'after-last-answer';
  const unfinished = (await context.candidate.canBeLenient()) ? errors.filter((error) => !isOver(error)) : [];
  const lenient = unfinished.map(({ attempt }) =>
    play(context, { ...attempt, aids: { ...attempt.aids, isLenient: true } }),
  );
  const retried = await isolator.isolate(await Promise.all(lenient));
  const mended = unfinished.filter((_, index) => {
    const attempt = retried[index]?.chosen;
    const status = attempt && statusOf(attempt);
    return (
      status?.kind === 'right' || (attempt && status?.kind === 'wrong' && isOver({ attempt, cause: status.cause }))
    );
  });
  return new Set([...errors.filter(isOver), ...mended].map(({ attempt }) => attempt));
}

/** Cells that newBoard never sets may cause no crash, and be found only by watching it. */
function mayBeMemoryError({ attempt, cause }: CaseFailure): boolean {
  return cause.isMemoryError || (cause.culprit !== undefined && !isOwnStep(attempt.testCase.part, cause.slip));
}
