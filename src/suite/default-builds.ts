import type { AssignmentFile } from './assignment-schema.js';

type Builds = AssignmentFile['builds'];

const NOTHING_ADDED = { always_add: [], add_if_missing: [], defines: {} };
const C = { ...NOTHING_ADDED, source: '*.c', entry: '\\bmain\\s*\\(', run: ['{folder}/program'] };
const CPP = { ...C, source: '*.cpp' };
const QUICK_JVM = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];
/** What Java needs beside its heap. */
const JVM_MB = 128;

/** For an assignment that is no game, and has no `builds` of its own. */
export function defaultBuilds(memoryMb = 256): Builds {
  const heapMb = Math.max(JVM_MB, memoryMb - JVM_MB);
  // Java's usual way of joining strings doubles the time that a short program takes.
  const quickCompiler = [...QUICK_JVM.map((flag) => `-J${flag}`), '-XDstringConcat=inline'];
  return [
    { ...C, command: ['{cc}', '-g', '-O0', '{sanitize}', '{dialect}', '-o', 'program', '{sources}', '-lm'] },
    { ...CPP, command: ['{cxx}', '-g', '-O0', '{sanitize}', '-std=gnu++20', '-w', '-o', 'program', '{sources}'] },
    {
      ...NOTHING_ADDED,
      source: '*.java',
      entry: '\\bvoid\\s+main\\s*\\(',
      command: ['javac', ...quickCompiler, '-nowarn', '-proc:none', '-encoding', 'UTF-8', '-d', 'classes', '{sources}'],
      run: ['java', ...QUICK_JVM, '-XX:-UsePerfData', `-Xmx${heapMb}m`, '-cp', '{folder}/classes', '{main}'],
    },
    { ...NOTHING_ADDED, source: '*.py', entry: '__main__', command: [], run: ['python3', '-B', '{entry}'] },
  ];
}

/** For an assignment that is built by each student's Makefile. */
export function makeBuilds(program: string): Builds {
  return [C, CPP].map((build) => ({ ...build, command: ['make'], run: [`{folder}/${program}`] }));
}
