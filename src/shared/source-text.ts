// For the languages that write comments and strings as C does.

export const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?(\*\/|$)|"""[\s\S]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm;

/** With a space in place of each comment, string and character. */
export function withoutCommentsAndLiterals(text: string): string {
  return text.replace(COMMENTS_AND_LITERALS, ' ');
}

/** As the source writes them. */
export function includedFiles(text: string): string[] {
  const withoutBlockComments = text.replace(/\/\/.*|"[^"\n]*"|(\/\*[\s\S]*?\*\/)/g, (found, block) =>
    block ? ' ' : found,
  );
  return [...withoutBlockComments.matchAll(INCLUDE)].map(([, name = '']) => name);
}

export function wordsIn(text: string, separator = /[^\p{L}\p{N}_$]+/u): Set<string> {
  return new Set(text.split(separator));
}
