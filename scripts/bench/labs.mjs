import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade, medians, ratio, root, row, saved, scratch } from './tools.mjs';

const SOURCES = {
  'twice.c':
    '#include <stdio.h>\nint twice(int n) { return 2 * n; }\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }\n',
  'twice.py': 'def twice(n):\n    return 2 * n\n\nif __name__ == "__main__":\n    print(twice(int(input())))\n',
};

function lab(name, caseFor) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const cases = Array.from({ length: 200 }, (_, n) => `  - { name: case ${n}, ${caseFor(n)} }\n`);
  writeFileSync(join(folder, 'cases.yaml'), `cases:\n${cases.join('')}`);
  writeFileSync(
    join(folder, 'assignment.yaml'),
    `name: ${name}\nrules: { engine: program }\nparts: [{ id: 1, title: All, marks: 10 }]\n`,
  );
  return folder;
}

export function functions() {
  const programs = lab('programs', (n) => `stdin: "${n}", stdout: "${2 * n}"`);
  const calls = lab('calls', (n) => `call: twice(${n}), returns: ${2 * n}`);
  for (const [name, text] of Object.entries(SOURCES)) {
    const source = saved(name, text);
    const [whole, called] = medians(5, [() => grade([source, '-a', programs]), () => grade([source, '-a', calls])]);
    row(`200 cases of a whole program, ${name}`, whole);
    row(`200 calls of a function, ${name}`, called, ratio(called, whole, 'the whole program'));
  }
}

const INPUTS = `import random, sys
random.seed(int(sys.argv[1]))
count = random.randint(1, 1 + int(sys.argv[2]) // 10)
print(count)
for _ in range(count):
    print(random.choice([4, 5, 17, 18, 64, 65, random.randint(0, 99)]), random.randint(0, 2 * int(sys.argv[2])))
`;

export function generating() {
  for (const name of ['tickets.c', 'tickets.py', 'Tickets.java']) {
    const reference = join(root, 'test/labs/references', name);
    const [home, plain] = [join(scratch, `generated-${name}`), join(scratch, `plain-${name}`)];
    grade(['init', '--teacher', home, '--reference', reference]);
    writeFileSync(join(home, 'inputs.py'), INPUTS);
    row(`grade generate, ${name}`, grade(['generate', home]).seconds);
    cpSync(home, plain, { recursive: true, filter: (path) => !path.endsWith('inputs.py') });
    const [without, unseen] = medians(7, [() => grade([reference, '-a', plain]), () => grade([reference, '-a', home])]);
    row('marking it, with unseen inputs', unseen, ratio(unseen, without, 'marking with none'));
  }
}

export function stages() {
  const solution = readFileSync(join(root, 'cases/car-park/solution.c'), 'utf8');
  const marking = (name, from, to) => {
    const path = join(scratch, `${name}.c`);
    writeFileSync(path, solution.replaceAll(from, to));
    return () => grade([path, '--assignment', 'car-park', '--min-score', '0']);
  };
  const [right, ...faulty] = medians(5, [
    marking('right', '', ''),
    marking('wording', 'Enter a command', 'enter a command'),
    marking('logic', 'car, bay + 1', 'car, bay'),
  ]);
  row('in stages: a right program', right);
  for (const [at, what] of ['a small letter in a prompt', 'a value that is off by one'].entries())
    row(`in stages: ${what}`, faulty[at], ratio(faulty[at], right, 'a right one'));
}
