import type { EvidenceGatherer } from '../../../project/evidence-gatherer.js';
import { EDITOR_SETTINGS } from '../project/settings-files.js';
import { NEEDS } from '../toolchain.js';
import { unchecked } from './unchecked.js';

export const evidence: EvidenceGatherer = {
  needs: {
    build: [NEEDS.java, NEEDS.javafx],
    tests: [NEEDS.java, NEEDS.javafx, NEEDS.junit, NEEDS.coverage],
    window: [NEEDS.java, NEEDS.javafx, NEEDS.screen],
  },
  settingsFiles: EDITOR_SETTINGS,
  // Every command loads the languages, and few need this.
  gather: async (...args) => (await import('./gather.js')).gather(...args),
  unchecked,
};
