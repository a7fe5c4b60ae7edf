import type { Language } from '../language.js';
import { grammar } from './grammar.js';
import { mutants } from './mutants.js';

export const javascript: Language = {
  name: 'JavaScript',
  endings: ['.js', '.mjs', '.cjs'],
  startCost: 2,
  printsError: 'console.error(...)',
  grammar,
  mutants,
};
