import { versionOf } from '../../run/tool-identity.js';
import type { Language } from '../language.js';
import { calls } from './calls.js';
import { errors } from './errors.js';
import { grammar } from './grammar.js';
import { imports } from './imports.js';
import { mutants } from './mutants.js';

/** The one that the CI set-ups install anyway. */
const USUAL_NODE = 22;
/** With the first, a file that ends in .js can be a module of either kind. Node does that by itself from 20.19. */
const OPTIONS = ['--experimental-detect-module', '--no-warnings', '--require', '{folder}/grade-input.cjs'];

export const javascript: Language = {
  name: 'JavaScript',
  endings: ['.js', '.mjs', '.cjs'],
  recipe: () => ({
    entry: 'require\\.main\\s*===?\\s*module|import\\.meta\\.main',
    command: [],
    run: ['node', ...OPTIONS, '{entry}'],
  }),
  probe: () => 'console.log("right");\n',
  startCost: 2,
  runtime: ['src/languages/javascript/native/input.cjs'],
  files: { imports, areModules: true, importsByPath: { data: ['.json'] }, notPrograms: /\.(test|spec|config)\.\w+$/ },
  toolchain: {
    versions: {
      tool: 'node',
      here: async () => ({ JavaScript: await versionOf('node', ['-v'], /v(\d+)/) }),
      title: 'Node',
      githubSteps: ({ JavaScript }) =>
        Number(JavaScript) > USUAL_NODE
          ? ['- uses: actions/setup-node@v6', '  with:', `    node-version: ${JavaScript}`]
          : [],
    },
  },
  errors,
  printsError: 'console.error(...)',
  calls,
  grammar,
  mutants,
};
