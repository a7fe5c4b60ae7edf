/** The grader cannot do the job. The message names the cause and the next step, and is shown without a stack trace. */
export class GradeError extends Error {
  override name = 'GradeError';
}

/** What was handed in cannot be marked as it is. In a class, that is for a person to look at, and no fault of the grader. */
export class SubmissionError extends GradeError {}

/** Its message quotes what a program printed, and so may hold some of a hidden case. */
export class QuotingError extends GradeError {}

const SYSTEM_REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'a file is in the way',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the size limit',
  EROFS: 'the disk is read-only',
  ELOOP: 'its links form a loop',
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function reasonOf(error: unknown): string {
  return SYSTEM_REASONS[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}
