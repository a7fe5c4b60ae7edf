import type { AssignmentFile } from './assignment-schema.js';

const NOTHING_ADDED = { always_add: [], add_if_missing: [], defines: {} };
const QUICK_JVM = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1'];

/** For an assignment that is no game, and has no `builds` of its own. */
export const DEFAULT_BUILDS: AssignmentFile['builds'] = [
  {
    ...NOTHING_ADDED,
    source: '*.c',
    entry: '\\bmain\\s*\\(',
    command: ['{cc}', '-g', '-O0', '{sanitize}', '{dialect}', '-o', 'program', '{sources}', '-lm'],
    run: ['{folder}/program'],
  },
  {
    ...NOTHING_ADDED,
    source: '*.java',
    entry: '\\bvoid\\s+main\\s*\\(',
    command: [
      'javac',
      ...QUICK_JVM.map((flag) => `-J${flag}`),
      '-nowarn',
      '-proc:none',
      '-encoding',
      'UTF-8',
      '-d',
      'classes',
      '{sources}',
    ],
    run: ['java', ...QUICK_JVM, '-XX:-UsePerfData', '-Xmx128m', '-cp', '{folder}/classes', '{main}'],
  },
  { ...NOTHING_ADDED, source: '*.py', entry: '__main__', command: [], run: ['python3', '-B', '{entry}'] },
];
