import { sortBy } from 'es-toolkit';
import type { Audit } from '../jobs/audit.js';
import { groupBy } from '../shared/lists.js';
import { count } from '../shared/text.js';

/** So that the report fits a screen or two. */
const SHOWN = { functions: 10, gapsInAll: 20 };

/** A line that no case runs, or a mistake that none catches. */
interface AuditGap {
  inFunction: string;
  text: string;
}

/** The audit of a teacher's program, by function. */
export function mutantReport({ faults, unrun = [], cases, hasGenerator, passed }: Audit, verbose: boolean): string {
  const escapes = faults.flatMap(({ escapes: texts, inFunction = '' }) => texts.map((text) => ({ inFunction, text })));
  const unshown = faults.flatMap((fault) => fault.unshown ?? []);
  const lines = unrun.map(({ file, line, inFunction, code, input }) => ({
    inFunction,
    text: `${file}:${line}: ${code}  (${input === undefined ? 'no input was found that runs it' : `the input ${input} runs it`})`,
  }));
  const caught = faults.filter(({ caughtBy }) => caughtBy.length > 0);
  const tally = `${count(faults.length, 'small mistake')} in the reference, against ${count(cases, 'case')}: ${caught.length} caught, ${escapes.length} not caught.`;
  const rest = `The other ${unshown.length} changed nothing on any input that was tried, and do not count${verbose ? '' : '; --verbose lists them'}.`;
  return [
    titled('Lines that no case runs:', byFunction(lines, verbose)),
    titled('Mistakes that no case catches:', byFunction(escapes, verbose)),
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

/** Those with the most gaps come first. */
function byFunction(gaps: readonly AuditGap[], verbose: boolean): string[] {
  const all = sortBy([...groupBy(gaps, ({ inFunction }) => inFunction)], [([, own]) => -own.length]);
  const shown = verbose ? all : all.slice(0, SHOWN.functions);
  const each = verbose || gaps.length <= SHOWN.gapsInAll ? undefined : Math.floor(SHOWN.gapsInAll / shown.length);
  const lines = shown.flatMap(([name, own]) => [
    `${name === '' ? 'Outside any function' : `In ${name}`}: ${own.length}`,
    ...own.slice(0, each).map(({ text }) => `  ${text}`),
  ]);
  const left = gaps.length - (lines.length - shown.length);
  return left === 0 ? lines : [...lines, `and ${left} more; --verbose lists them`];
}

function titled(title: string, lines: readonly string[]): string {
  return lines.length === 0 ? '' : [title, ...lines].join('\n  ');
}
