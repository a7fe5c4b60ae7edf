import type { Hint } from '../languages/errors.js';
import type { Language } from '../languages/language.js';

const FIRST_ERROR_FIRST = 'Fix the first error first: the others often follow from it.';

const MAKE_HINTS: readonly Hint[] = [
  [/missing separator/, 'In a Makefile, each command under a rule must start with a tab, and not with spaces.'],
  [
    /No rule to make target '([^']+)'/,
    'Your Makefile needs $1, which is not there. Check its spelling, and that you handed in every file.',
  ],
];

/** What a file says when it is compiled without declarations that it relies on. */
const LACKS_DECLARATION =
  /undeclared|unknown type name|incomplete|undefined type|storage size of|conflicting types|too (few|many) arguments|has no member|no member named|undefined reference to [`'](?!main')/;

export function hintForBuild(log: string, language: Language | undefined, ourHeaders: readonly string[] = []): string {
  const fromFirst = log.slice(Math.max(0, log.search(/^.*(\berror:|undefined reference|multiple definition)/m)));
  const hint = hintForFirstError(fromFirst, [...(language?.buildHints ?? []), ...MAKE_HINTS]);
  if (ourHeaders.length === 0 || !LACKS_DECLARATION.test(fromFirst.split('\n', 1).join())) return hint;
  const names = ourHeaders.join(' and ');
  return `${hint} There was no ${names} with your file, so the starter's was used. If you changed ${names}, put it with your file.`;
}

/** Only the first error counts, with the notes that follow it. */
function hintForFirstError(fromFirst: string, hints: readonly Hint[]): string {
  const firstLength = fromFirst.indexOf('\n') + 1 || fromFirst.length;
  for (const [sign, hint] of hints) {
    const found = sign.exec(fromFirst);
    if (found && found.index < firstLength)
      return hint.replace(/\$(\d)/g, (_, group: string) => (found[Number(group)] ?? '').slice(0, 100));
  }
  return FIRST_ERROR_FIRST;
}
