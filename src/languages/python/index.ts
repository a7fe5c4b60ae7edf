import type { Language } from '../language.js';
import { grammar } from './grammar.js';
import { mutants } from './mutants.js';

export const python: Language = {
  name: 'Python',
  endings: ['.py'],
  startCost: 2,
  printsError: 'print(..., file=sys.stderr)',
  grammar,
  mutants,
};
