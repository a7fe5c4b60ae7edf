import type { Language } from '../language.js';
import { grammar } from './grammar.js';

export const cpp: Language = {
  name: 'C++',
  endings: ['.cpp', '.cc', '.cxx', '.c++'],
  headers: ['.h', '.hpp', '.hh', '.inc', '.tpp'],
  startCost: 1,
  printsError: 'std::cerr',
  grammar,
};
