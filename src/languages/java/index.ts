import type { Language } from '../language.js';
import { grammar } from './grammar.js';
import { mutants } from './mutants.js';

export const java: Language = {
  name: 'Java',
  endings: ['.java'],
  startCost: 6,
  printsError: 'System.err',
  grammar,
  mutants,
};
