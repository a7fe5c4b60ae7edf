/** Newer compilers refuse these, where older ones only warned. */
const OLD_STYLE = [
  'implicit-function-declaration',
  'implicit-int',
  'int-conversion',
  'incompatible-pointer-types',
  'incompatible-function-pointer-types',
  'return-type',
  'return-mismatch',
  'declaration-missing-parameter-type',
];

/** What `{dialect}` stands for: the C that is accepted, whatever the compiler's age. The kit's Makefile has the same list. */
export const DIALECT_FLAGS: readonly string[] = [
  '-std=gnu17',
  '-fcommon',
  '-fgnu89-inline',
  '-w',
  ...OLD_STYLE.map((name) => `-Wno-${name}`),
];
