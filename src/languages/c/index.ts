import type { Language } from '../language.js';
import { grammar } from './grammar.js';
import { mutants } from './mutants.js';

export const c: Language = {
  name: 'C',
  endings: ['.c'],
  headers: ['.h', '.inc'],
  startCost: 1,
  printsError: 'use fprintf(stderr, ...)',
  grammar,
  mutants,
};
