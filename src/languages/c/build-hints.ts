import { type Hint, USUAL_HINTS } from '../errors.js';

/** What gcc, clang and the linker say of a common failure. */
export const BUILD_HINTS: readonly Hint[] = [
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
  [/incompatible types/, USUAL_HINTS.types],
  [/:(\d+):(?:\d+:)? error: expected (?:'.' or )?';'/, USUAL_HINTS.semicolon],
];
