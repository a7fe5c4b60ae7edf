import { basename } from 'node:path';
import type { Program } from './program.js';

const COST_OF_RUN = { native: 1, interpreted: 2, java: 6 };

/** How long a run takes to start, where a C program's takes 1. Budgets count this, and never time. */
export function costOfRun({ argv, allocator }: Program): number {
  if (basename(argv[0] ?? '') === 'java') return COST_OF_RUN.java;
  return allocator.kind === 'unknown' ? COST_OF_RUN.interpreted : COST_OF_RUN.native;
}
