const PIECE = /%%|%[-+ #0]*[\d*]*(?:\.[\d*]*)?[hlLzjt]*[a-zA-Z]|\\.|[^%\\]/g;
const PRINTED: readonly (readonly [conversion: RegExp, printed: RegExp])[] = [
  [/c$/, /^[\s\S]/],
  [/s$/, /^[^\n]*/],
  [/[xXp]$/, /^ *[\dA-Fa-fx]+/],
  [/[diuo]$/, /^ *[-+]?\d+/],
  [/./, /^ *[-+]?(\d+(\.\d+)?(e[-+]\d+)?|nan|inf)/],
];

/**
 * Which of a printf's values the character at `offset` belongs to, given its format as it is written in the source and
 * the output from its start. Nothing for a character of the format itself.
 */
export function conversionAt(format: string, printed: string, offset: number): number | undefined {
  let [at, value] = [0, 0];
  for (const piece of format.match(PIECE) ?? []) {
    const isConversion = piece.startsWith('%') && piece !== '%%';
    if (!isConversion) {
      if (at++ === offset) return undefined;
      continue;
    }
    value += piece.split('*').length - 1;
    const shape = PRINTED.find(([conversion]) => conversion.test(piece))?.[1];
    at += shape?.exec(printed.slice(at))?.[0].length ?? 0;
    // A value that is too short differs just after its end.
    if (offset <= at) return value;
    value++;
  }
  return undefined;
}
