import { LANGUAGES } from '../languages/index.js';
import type { AssignmentFile } from './assignment-schema.js';

type Builds = AssignmentFile['builds'];

/** For an assignment that is no game, and has no `builds` of its own. */
export function defaultBuilds(memoryMb = 256): Builds {
  return LANGUAGES.map(({ endings, recipe }) => {
    const { entry, command, run } = recipe(memoryMb);
    return {
      source: `*${endings[0]}`,
      entry,
      command: [...command],
      run: [...run],
      always_add: [],
      add_if_missing: [],
      defines: {},
    };
  });
}

/** For an assignment that is built by each student's Makefile. */
export function makeBuilds(program: string): Builds {
  return defaultBuilds()
    .filter((_, index) => LANGUAGES[index]?.compiler)
    .map((build) => ({ ...build, command: ['make'], run: [`{folder}/${program}`] }));
}
