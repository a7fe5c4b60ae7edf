import { findNamed } from '../../run/tools.js';
import { c } from '../c/index.js';
import type { Language } from '../language.js';
import type { NativeCompiler } from '../toolchain.js';
import { grammar } from './grammar.js';

const compiler: NativeCompiler = {
  placeholder: '{cxx}',
  title: 'a C++ compiler',
  variable: 'CXX',
  names: ['c++', 'g++', 'clang++'],
  // Without it, a vector's spare room hides an index that is too large.
  sanitizeFlags: ['-D_GLIBCXX_SANITIZE_VECTOR'],
  inOwnTerms,
};

export const cpp: Language = {
  name: 'C++',
  endings: ['.cpp', '.cc', '.cxx', '.c++'],
  recipe: (memoryMb) => ({
    ...c.recipe(memoryMb),
    command: ['{cxx}', '-g', '-O0', '{sanitize}', '-std=gnu++20', '-w', '-o', 'program', '{sources}'],
  }),
  probe: c.probe,
  startCost: 1,
  files: { ...c.files, headers: ['.h', '.hpp', '.hh', '.inc', '.tpp'] },
  toolchain: {
    packages: { '{cxx}': 'g++', 'g++': 'g++', 'c++': 'g++', 'clang++': 'clang' },
    check: async () => [{ name: 'C++ compiler', found: findNamed(compiler), purpose: 'C++ source', packages: 'g++' }],
  },
  compiler,
  buildHints: [
    ...(c.buildHints ?? []),
    [
      /'(\w+)' (?:was not declared in this scope|is not a member of 'std')/,
      'The compiler does not know $1. Check its spelling, that it is declared above this line, and your #include lines.',
    ],
  ],
  missingLibrary: c.missingLibrary,
  printsError: 'std::cerr',
  grammar,
};

function inOwnTerms(text: string): string {
  return text.replaceAll('malloc', 'new').replace(/(own|After|Give) free/, '$1 delete');
}
