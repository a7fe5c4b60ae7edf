import type { MutantWriter } from './placer.js';

/** For a language with `if (test) { }` and `test ? one : other`. No line moves. */
export const BRACE_WRITER: MutantWriter = {
  copy: (code) => code.replace(/\s*\n\s*/g, ' '),
  expression: ({ test, to }, own) => `(${test} ? (${to}) : (${own}))`,
  statement({ reach, alternatives, own, isInBlock }) {
    const counted = `${reach}; ${alternatives.map(({ test, to }) => `if (${test}) {${to}} else `).join('')}${own}`;
    return isInBlock ? counted : `{${counted}}`;
  },
  file: (text) => Buffer.from(text),
};
