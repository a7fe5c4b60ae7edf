import type { CodeEvidence, Unchecked } from '../../../project/evidence-gatherer.js';
import type { TestsEvidence } from '../../../shapes/project-evidence.js';

export const NO_TESTS: Omit<TestsEvidence, 'summary'> = { passed: 0, failed: 0, notRun: 0, failures: [] };
const NO_BUILD = { ok: false, errors: [], missingLibraries: [], paths: [] };

export function unchecked(said: Unchecked): CodeEvidence {
  return { build: { ...NO_BUILD, ...said }, tests: { ...NO_TESTS, ...said }, window: said };
}
