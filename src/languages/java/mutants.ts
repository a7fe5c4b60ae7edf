import type { MutantPlacer } from '../../source/mutate/placer.js';

export const mutants: MutantPlacer = { runtime: ['src/build/native/GradeMutants.java'] };
