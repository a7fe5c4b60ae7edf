import { dirname } from 'node:path';
import { stemOf } from '../../shared/recipe.js';
import { withoutCommentsAndLiterals, wordsIn } from '../../shared/source-text.js';
import type { Language } from '../language.js';
import { BUILD_HINTS, errors } from './errors.js';
import { evidence } from './evidence/index.js';
import { grammar } from './grammar.js';
import { JUNIT } from './junit/junit.js';
import { mutants } from './mutants.js';
import { javaFileName } from './names.js';
import { QUICK_JVM } from './project/drivers.js';
import { isJava } from './project/sources.js';
import { toolchain } from './toolchain.js';

/** What Java needs beside its heap. */
const JVM_MB = 128;
/** Java's usual way of joining strings doubles the time that a short program takes. */
const QUICK_JAVAC = [...QUICK_JVM.map((flag) => `-J${flag}`), '-XDstringConcat=inline'];

export const java: Language = {
  name: 'Java',
  endings: ['.java'],
  recipe: (memoryMb) => ({
    entry: '\\bvoid\\s+main\\s*\\(',
    command: ['javac', ...QUICK_JAVAC, '-nowarn', '-proc:none', '-encoding', 'UTF-8', '-d', 'classes', '{sources}'],
    run: ['java', ...QUICK_JVM, `-Xmx${Math.max(JVM_MB, memoryMb - JVM_MB)}m`, '-cp', '{folder}/classes', '{main}'],
  }),
  probe: (name) => `class ${name} { public static void main(String[] args) { System.out.println("right"); } }\n`,
  startCost: 6,
  files: {
    imports(_, text) {
      const words = wordsIn(withoutCommentsAndLiterals(text));
      return (other) => isJava(other) && words.has(stemOf(other));
    },
    nameFor: javaFileName,
    packageOf: (text) => /^\s*package\s+([\w.]+)\s*;/m.exec(text)?.[1],
    notPrograms: /Tests?\.java$/,
  },
  toolchain,
  byHand: (file, argv) => ({
    build: ['javac', '-encoding', 'UTF-8', '-sourcepath', dirname(file), '-d', 'classes', file],
    program: ['java', '-cp', 'classes', argv.at(-1) ?? ''],
  }),
  buildHints: BUILD_HINTS,
  missingLibrary: /error: package (\S+) does not exist/g,
  errors,
  printsError: 'System.err.println(...)',
  grammar,
  mutants,
  tests: JUNIT,
  evidence,
};
