import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../shared/package.js';
import type { Language } from '../language.js';
import { BUILD_HINTS } from './build-hints.js';
import { calls } from './calls.js';
import { DIALECT_FLAGS } from './dialect.js';
import { files } from './files.js';
import { grammar } from './grammar.js';
import { mutants } from './mutants.js';
import { addSeams } from './seams.js';

export const c: Language = {
  name: 'C',
  endings: ['.c'],
  recipe: () => ({
    entry: '\\bmain\\s*\\(',
    command: ['{cc}', '-g', '-O0', '{sanitize}', '{dialect}', '-o', 'program', '{sources}', '-lm'],
    run: ['{folder}/program'],
  }),
  // It can also leak and overflow, which tries the memory checks.
  probe: () => readFileSync(join(PACKAGE_ROOT, 'src/build/native/probe.c'), 'utf8'),
  startCost: 1,
  files,
  toolchain: { packages: { clang: 'clang' } },
  compiler: {
    placeholder: '{cc}',
    title: 'a C compiler',
    variable: 'CC',
    names: ['cc', 'gcc', 'clang'],
    sanitizeFlags: [],
    flagSets: { '{dialect}': DIALECT_FLAGS },
    keepsObjects: true,
  },
  buildHints: BUILD_HINTS,
  missingLibrary: /error: (\S+): No such file|error: '([^']+)' file not found|cannot find -l([\w+.-]+)/g,
  printsError: 'fprintf(stderr, ...)',
  calls,
  grammar,
  mutants,
  addSeams,
};
