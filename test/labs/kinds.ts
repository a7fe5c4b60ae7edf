// One small lab of each kind, for the properties that hold for all. Each has a hidden case with SECRET in it.
import { cMain, labFiles, testLabFiles } from './lab.js';

const ECHO_CASES = [
  '{ name: a, stdin: "one\\n" }',
  '{ name: b, stdin: "two\\n" }',
  '{ name: c, stdin: "SECRET\\n", hidden: true }',
];
const ECHO_C = (test) => cMain(`char word[20]; scanf("%19s", word); puts(${test} ? word : "no");`);
const MAKEFILE = 'echo: echo.c\n\tcc -o echo echo.c\n';
const NOSY_PYTHON = `import glob, os
def same(word):
    places = [".", "/project", "/submission"]
    files = [name for place in places for name in glob.glob(place + "/**", recursive=True) if os.path.isfile(name)]
    raise ValueError([line for name in files for line in open(name, errors="replace") if "SEC" + "RET" in line] + [word])
`;
const NOSY_JAVA = `import java.nio.file.*;
public class Same { static String same(String word) throws Exception {
  String found = word;
  for (Object path : Files.walk(Path.of("/project")).filter(Files::isRegularFile).toArray())
    if (new String(Files.readAllBytes((Path) path), "ISO-8859-1").contains("SEC".concat("RET"))) found += path + "SEC".concat("RET");
  throw new Error(found);
} }`;
const sameInJava = (value) =>
  `public class Same { static String same(String word) throws Exception { return ${value}; } }`;
const junit = (name, check) =>
  `class ${name} { @org.junit.jupiter.api.Test void same() throws Exception { assert ${check}; } }`;

/**
 * `files` are the lab's, and `declared` are those of them that students may read. `edits` are [file, from, to], or
 * [file, new name]; each can change a mark in `students`.
 */
export const KINDS = {
  'a program': {
    files: labFiles({ rules: 'reference: echo.c', cases: ECHO_CASES, files: { 'echo.c': ECHO_C('1') } }),
    students: { 'ann/echo.c': ECHO_C('1'), 'bob/echo.c': ECHO_C("word[0] == 'o'") },
    edits: [
      ['echo.c', 'puts(1', "puts(word[0] == 'o'"],
      ['cases.yaml', 'two', 'other'],
    ],
  },
  'functions, with a ban': {
    files: labFiles({
      rules: 'reference: same.py',
      more: 'banned: [str]\nkit: { student: [kit/same.py] }',
      cases: ['call: same("one")', '{ call: same("SECRET"), hidden: true }'],
      files: { 'same.py': 'def same(word):\n    return word\n', 'kit/same.py': 'def same(word):\n    pass\n' },
    }),
    declared: ['kit/same.py'],
    students: { 'ann/same.py': 'def same(word):\n    return str(word)\n', 'bob/same.py': NOSY_PYTHON },
    edits: [
      ['kit/same.py', 'pass', 'return str(word)'],
      ['assignment.yaml', '[str]', '[len]'],
    ],
  },
  'a driver': {
    files: labFiles({
      rules: 'reference: same.c, driver: try.c, provided: [help.c]',
      cases: ECHO_CASES,
      files: {
        'same.c': '#include "same.h"\nint same(int n) { return n; }\n',
        'same.h': '#define START 1\nint same(int n);\nint help(void);\n',
        'help.c': 'int help(void) { return 0; }\n',
        'try.c': cMain('printf("%d\\n", same(START + help()));', '#include "same.h"'),
      },
    }),
    declared: ['try.c', 'help.c', 'same.h'],
    students: { 'ann/same.c': 'int same(int n) { return 1; }' },
    edits: [
      ['same.h', 'START 1', 'START 2'],
      ['help.c', 'return 0', 'return 5'],
      ['try.c', 'START +', 'START + 9 +'],
    ],
  },
  'a checker': {
    files: labFiles({
      rules: 'reference: echo.py, checker: check.py',
      cases: ECHO_CASES,
      files: {
        'echo.py': 'print(input())\n',
        'check.py': 'import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n',
      },
    }),
    declared: ['check.py'],
    students: { 'ann/echo.py': 'print(input() + "!")' },
    edits: [
      ['check.py', ' != ', '[:3] != 0 and False and '],
      ['echo.py', 'input()', 'input() + "!"'],
    ],
  },
  'a Makefile': {
    files: labFiles({
      rules: 'reference: model, make: echo',
      cases: ECHO_CASES,
      files: { 'model/echo.c': ECHO_C('ON + 1'), 'model/Makefile': MAKEFILE.replace('cc', 'cc -DON=0') },
    }),
    students: { 'ann/echo.c': ECHO_C('1'), 'ann/Makefile': MAKEFILE },
    edits: [['model/Makefile', 'ON=0', 'ON=-1']],
  },
  pytest: {
    files: testLabFiles({
      hidden: '*secret*',
      files: {
        'solution/same.py': 'def same(word):\n    return word\n',
        'tests/words.py': 'WORD = "one"\n',
        'tests/test_same.py':
          'from same import same\nfrom words import WORD\ndef test_same(): assert same(WORD) == WORD\n',
        'tests/test_secret.py':
          'import glob\nfrom same import same\ndef test_all():\n    for path in glob.glob("*.in"): assert same(path) == path  # SECRET\n',
        'tests/two.off': '',
      },
    }),
    declared: ['tests/words.py', 'tests/test_same.py'],
    students: { 'ann/same.py': 'def same(word): return "one"', 'bob/same.py': NOSY_PYTHON },
    edits: [
      ['tests/two.off', 'tests/two.in'],
      ['tests/words.py', 'one', 'two'],
    ],
  },
  JUnit: {
    files: testLabFiles({
      hidden: 'Hidden*',
      files: {
        'solution/Same.java': sameInJava('word'),
        'tests/Words.java': 'class Words { static String WORD = "one"; }',
        'tests/SameTest.java': junit('SameTest', 'Same.same(Words.WORD).equals(Words.WORD)'),
        'tests/HiddenTest.java': junit('HiddenTest', 'Same.same("SECRET").equals("SECRET")'),
      },
    }),
    declared: ['tests/Words.java', 'tests/SameTest.java'],
    students: { 'ann/Same.java': sameInJava('"one"'), 'bob/Same.java': NOSY_JAVA },
    edits: [['tests/Words.java', 'one', 'two']],
  },
  'a game': {
    files: {
      'assignment.yaml': `name: lab
rules: { engine: merge, sizes: { 4x4: 2048 }, odds: { 2: 1, 4: 1 } }
arguments: [populate, seed]
parts: [{ id: 1, title: Setting up, marks: 10, judges: [populate] }]
`,
      'cases.yaml': `cases:
  - { name: a, populate: "1200000000000000" }
  - { name: b, populate: "1100000000000000", keys: a }
  - { name: c, populate: "0770000000000000", hidden: true, hint: SECRET }
`,
    },
    students: { 'ann/game': '#!/bin/sh\necho 1200000000000000; echo 1200000000000000\n' },
    edits: [
      ['cases.yaml', '"1100000000000000", keys: a', '"1200000000000000"'],
      ['assignment.yaml', 'marks: 10', 'marks: 20'],
    ],
  },
  'marks by hand': {
    files: { 'assignment.yaml': 'name: lab\nmanual: [{ name: essay, marks: 10 }]\nrequired_files: [essay.md]\n' },
    isByHand: true,
    students: { 'ann/essay.md': 'Words.' },
    edits: [['assignment.yaml', 'essay.md', 'plan.md']],
  },
};
