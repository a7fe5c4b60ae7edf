import type { Failure, Frame } from '../../../project/events.js';

const MAIN_HINT =
  'This line runs as soon as a test imports your file. Put the main program under: if __name__ == "__main__":';

export function hintFor({ name, message }: Failure, own: readonly Frame[]): string | undefined {
  const readsInput = name === 'OSError' && message.includes('reading from stdin');
  if (own.at(-1)?.inFunction === '<module>' && (name === 'SystemExit' || readsInput)) return MAIN_HINT;
  return readsInput ? 'The code asks for input, and this test gives it none.' : undefined;
}

/** A student cannot give pytest an option. */
export function withoutAdvice(message: string): string {
  return message.replace(/\s*Consider using `-s`\.$/, '');
}
