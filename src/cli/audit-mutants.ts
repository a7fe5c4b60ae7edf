import type { Audit } from '../jobs/audit.js';
import { count } from '../shared/text.js';

/** The audit of a teacher's program, by line. */
export function mutantReport({ faults, unrun = [], cases, hasGenerator, passed }: Audit, verbose: boolean): string {
  const escapes = faults.flatMap((fault) => fault.escapes);
  const unshown = faults.flatMap((fault) => fault.unshown ?? []);
  const lines = unrun.map(
    ({ file, line, code, input }) =>
      `${file}:${line}: ${code}  (${input === undefined ? 'no input was found that runs it' : `the input ${input} runs it`})`,
  );
  const caught = faults.filter(({ caughtBy }) => caughtBy.length > 0);
  const tally = `${count(faults.length, 'small mistake')} in the reference, against ${count(cases, 'case')}: ${caught.length} caught, ${escapes.length} not caught.`;
  const rest = `The other ${unshown.length} changed nothing on any input that was tried, and do not count${verbose ? '' : '; --verbose lists them'}.`;
  return [
    titled('Lines that no case runs:', lines),
    titled('Mistakes that no case catches:', escapes),
    titled('Changes that no input was found to show:', verbose ? unshown : []),
    titled(
      'Mistakes that are caught:',
      verbose ? caught.map(({ fault, caughtBy }) => `${fault}, by "${caughtBy[0]}"`) : [],
    ),
    [
      tally,
      ...(unshown.length > 0 ? [rest] : []),
      ...(hasGenerator
        ? []
        : ['With no generator, only small changes to your own inputs were tried, and some of those may not be valid.']),
      passed ? 'No gap was found in the cases.' : 'The cases are not enough.',
    ].join('\n'),
  ]
    .filter((section) => section !== '')
    .join('\n\n');
}

function titled(title: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : [title, ...lines].join('\n  ');
}
