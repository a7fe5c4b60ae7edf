import type { Grammar } from '../../source/grammar.js';

export const grammar: Grammar = { name: 'c' };
