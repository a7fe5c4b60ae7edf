import type { Marker } from './marker.js';

/** Nothing is run. A tutor's marks join the Result later, from the reviews. */
export const byHand: Marker = {
  mark: (_target, _suite, _options, use) => use({ cases: [], explain: async () => ({ sandboxed: false }) }),
  withCases: async (suite) => suite,
  markSolutionFirst: async () => [],
  faultTitles: () => ({}),
  packages: () => [],
  mainLanguage: () => undefined,
};
