import { basename } from 'node:path';
import { LANGUAGES, sourceLanguageOf } from '../languages/index.js';
import type { Program } from './program.js';

const COST_OF_SCRIPT = 2;

/** How long a run takes to start, where a compiled program's takes 1. Budgets count this, and never time. */
export function costOfRun({ argv: [tool = ''], allocator, source }: Program): number {
  if (allocator.kind !== 'unknown') return 1;
  const language = source
    ? sourceLanguageOf(source.entry)
    : LANGUAGES.find(({ recipe }) => recipe(0).run[0] === basename(tool));
  return language?.startCost ?? COST_OF_SCRIPT;
}
