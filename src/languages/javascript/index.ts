import type { Language } from '../language.js';
import { grammar } from './grammar.js';
import { mutants } from './mutants.js';

export const javascript: Language = {
  name: 'JavaScript',
  endings: ['.js', '.mjs', '.cjs'],
  grammar,
  mutants,
};
