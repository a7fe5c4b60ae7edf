import { createContext, Script } from 'node:vm';
import { GradeError } from '../../shared/errors.js';
import { textOf } from '../../shared/text.js';
import type { Leniency } from './compare.js';

const MOST_MS = 5000;

let tester: { script: Script; context: { pattern?: RegExp; text?: string } } | undefined;

/** Whether the output holds the pattern. `^` and `$` stand for the ends of a line. */
export function holdsPattern(output: string, pattern: string, { exact, ignore }: Leniency): boolean {
  const text = textOf(output);
  const trimmedLines = text.split('\n').map((line) => line.trimEnd());
  const forms = exact ? [text] : [text, trimmedLines.join('\n')];
  return forms.some((form) => test(new RegExp(pattern, ignore.includes('case') ? 'mi' : 'm'), form));
}

/** Some patterns take for ever on some outputs, and only a script can be stopped. */
function test(pattern: RegExp, text: string): boolean {
  tester ??= { script: new Script('pattern.test(text)'), context: createContext() };
  try {
    return tester.script.runInContext(Object.assign(tester.context, { pattern, text }), { timeout: MOST_MS });
  } catch {
    throw new GradeError(
      `The pattern ${pattern.source} takes too long on this output. Simplify it: avoid a repeat inside a repeat.`,
    );
  }
}
