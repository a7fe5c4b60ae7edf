/** A test would mean something else here. The message is whole sentences, for the teacher. */
export class LeftOut extends Error {
  constructor(
    why: string,
    readonly line?: number,
  ) {
    super(why);
  }
}

/** Any other error is not about one test, and stops the import. */
export function asLeftOut(error: unknown): LeftOut {
  if (error instanceof LeftOut) return error;
  throw error;
}
