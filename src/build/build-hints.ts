const FIRST_ERROR_FIRST = 'Fix the first error first: the others often follow from it.';

/** What gcc, clang and the linker say of a common failure, and the plain words for it. `$1` is the name in question. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [
    /\b(conio|windows|dos|direct|process)\.h'?:? (?:No such file|file not found)/i,
    '$1.h exists only on Windows. Take out that #include and what you use from it, such as getch. The standard library, and any that the assignment gives you, have all that you need.',
  ],
  [
    /stray '\\(?:302|240)'|U\+00A0/,
    'That line holds a no-break space, or another character that only looks like an ordinary one. They come with code that is pasted from a web page or a PDF. Delete the line and type it again.',
  ],
  [
    /stray '\\\d{3}'|<U\+[\dA-F]{4}>|non-ASCII characters/,
    'That line holds a character that C does not have, such as a curly quote or a long dash from a word processor. Delete the line and type it again.',
  ],
  [
    /error: (?:conflicting types for|redefinition of|static declaration of|) ?'(\w+)'.*\n(?:(?!.*error:).*\n){0,12}?\/usr\/\S*include\S* note: previous/,
    'The C library already has something called $1. Give yours another name.',
  ],
  [
    /error: conflicting types for '(\w+)'.*\n(?:(?!.*error:).*\n){0,6}?.*previous implicit declaration/,
    '$1 is called before the compiler has seen it. Put a prototype for it at the top of the file.',
  ],
  [
    /error: (?:unknown type name|use of undeclared identifier) '(bool|true|false)'|error: '(true|false)' undeclared/,
    '$1$2 needs this line at the top of the file: #include <stdbool.h>',
  ],
  [/error: conflicting types for '(\w+)'/, 'The prototype of $1 and its definition must have the same types.'],
  [
    /multiple definition of [`']main'/,
    'main is defined twice. If your teacher gives you a main, take yours out before you hand in.',
  ],
  [/multiple definition of [`'](\w+)'/, '$1 is defined in two files. It can be in only one.'],
  [
    /undefined reference to [`']main'/,
    'The program has no main function. Check its spelling, and that this is the right file.',
  ],
  [
    /undefined reference to [`'](\w+)'/,
    '$1 is called, but is not written anywhere. Check its spelling and its capitals, and that you handed in every file.',
  ],
  [
    /error: (\S+): No such file|error: '(?=\S+' file not found)([^']+)/,
    'The file $1$2 is not there. Check its spelling, and hand it in too if it is your own.',
  ],
  [
    /at end of input|expected '\}'|function definition is not allowed here/,
    'A { has no matching }. It is often far above the line in the error. Indent the file again to see where.',
  ],
  [/missing separator/, 'In a Makefile, each command under a rule must start with a tab, and not with spaces.'],
  [
    /No rule to make target '([^']+)'/,
    'Your Makefile needs $1, which is not there. Check its spelling, and that you handed in every file.',
  ],
  [
    /'(\w+)' (?:was not declared in this scope|is not a member of 'std')/,
    'The compiler does not know $1. Check its spelling, that it is declared above this line, and your #include lines.',
  ],
  [
    /cannot find symbol/,
    'Java does not know this name. Check its spelling and capitals, where it is declared, and your imports.',
  ],
  [/incompatible types/, 'The value on this line has a different type from the one that is needed.'],
  [/missing return statement/, 'There is a way through this method that reaches its end with no return.'],
  [/variable (\w+) might not have been initialized/, '$1 must get a value on every way to this line.'],
  [/class (\w+) is public, should be declared/, 'The class $1 must be in a file that is called $1.java.'],
  [/reached end of file while parsing/, 'A { has no matching }. Indent the file again to see where.'],
  [
    /:(\d+):(?:\d+:)? error: (?:expected (?:'.' or )?';'|';' expected)/,
    'A ; is missing. Look at the end of line $1, and of the line above it. Other errors may go away when you add it.',
  ],
];

/** What a file says when it is compiled without declarations that it relies on. */
const LACKS_DECLARATION =
  /undeclared|unknown type name|incomplete|undefined type|storage size of|conflicting types|too (few|many) arguments|has no member|no member named|undefined reference to [`'](?!main')/;

export function hintForBuild(log: string, ourHeaders: readonly string[] = []): string {
  const fromFirst = log.slice(Math.max(0, log.search(/^.*(\berror:|undefined reference|multiple definition)/m)));
  const hint = hintForFirstError(fromFirst);
  if (ourHeaders.length === 0 || !LACKS_DECLARATION.test(fromFirst.split('\n', 1).join())) return hint;
  const names = ourHeaders.join(' and ');
  return `${hint} There was no ${names} with your file, so the starter's was used. If you changed ${names}, put it with your file.`;
}

/** Only the first error counts, with the notes that follow it. */
function hintForFirstError(fromFirst: string): string {
  const firstLength = fromFirst.indexOf('\n') + 1 || fromFirst.length;
  for (const [sign, hint] of HINTS) {
    const found = sign.exec(fromFirst);
    if (found && found.index < firstLength)
      return hint.replace(/\$(\d)/g, (_, group: string) => (found[Number(group)] ?? '').slice(0, 100));
  }
  return FIRST_ERROR_FIRST;
}
