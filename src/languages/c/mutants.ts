import { BRACE_WRITER } from '../../source/mutate/braces.js';
import { declaredNumbers } from '../../source/mutate/numbers.js';
import type { MutantPlacer } from '../../source/mutate/placer.js';
import { idiom } from './idiom.js';
import { tracer } from './trace/tracer.js';

const NUMBERS = { type: /^((un)?signed|short|long|int|float|double|size_t|\s)+$/, length: /\.length$|^strlen\(/ };
const CONSTANT =
  /#\s*define\s+(\w+)[ \t]+\(?-?\d+\)?[ \t]*(?:$|\/)|\bconst\s+(?:static\s+)?(?:int|long)\s+(\w+)\s*=\s*-?\d+\s*;/gm;

export const mutants: MutantPlacer = {
  runtime: ['src/languages/c/native/grade-mutants.c', 'src/languages/c/native/grade-mutants.h'],
  idiom,
  factsOf({ root }) {
    const isNumber = declaredNumbers(root, idiom, NUMBERS);
    return {
      isNumber,
      constants: new Set([...root.text.matchAll(CONSTANT)].map(([, macro, variable]) => macro ?? variable ?? '')),
      // A pointer can be on either side of a sum, and one can be taken from another.
      canChangeOperator({ node, operator, left, right }) {
        if (operator === '+') return isNumber(right);
        if (operator === '-') return isNumber(left) || isNumber(right);
        return idiom.types.binary.test(node.type) || isNumber(left);
      },
    };
  },
  roleOf({ type, field, text }, [parent]) {
    const isConstant =
      (parent.type === 'case_statement' && field === 'value') ||
      (parent.type.startsWith('preproc') && field === 'condition') ||
      (type === 'declaration' && /^(static|extern)\b/.test(text));
    return isConstant ? 'fixed' : undefined;
  },
  writer: {
    ...BRACE_WRITER,
    toTruth: '!!',
    file: (text) => Buffer.from(`#include "grade-mutants.h"\n#line 1\n${text}`),
  },
  tracer,
};
