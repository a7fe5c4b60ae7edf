import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { loadSuite, playKeys } from '../../dist/index.js';
import {
  beginner,
  compile,
  grade,
  gradeWithMemory,
  medians,
  ratio,
  root,
  row,
  saved,
  scratch,
  slips,
  sourceOf,
  timed,
  withKit,
} from './tools.mjs';

const suite = loadSuite();
const { game } = suite.assignment;
const floor = compile('floor', readFileSync(join(root, 'scripts/bench/floor.c')));
const right = compile('right', sourceOf('right.c'), ...withKit);

function runFloor(runs, repeats = 1) {
  const lines = runs.map(
    ({ setup, keys }) => `${setup.populate ?? '-'}\t${game.withQuit(keys).replaceAll('\n', ' ')}\n`,
  );
  return timed(floor, [right, String(repeats)], { input: lines.join('') });
}

function ordinaryCases(count) {
  const runs = Array.from({ length: count }, (_, index) => ({
    setup: { populate: `0110${index.toString(10).padStart(8, '0')}0000` },
    keys: 'asdwsadwdwas'.slice(index % 4, (index % 4) + 8),
  }));
  const path = join(scratch, `${count}.yaml`);
  const items = runs.map(
    ({ setup, keys }, index) => `  - name: case ${index}\n    populate: "${setup.populate}"\n    keys: ${keys}\n`,
  );
  writeFileSync(path, `part: 2\ncases:\n${items.join('')}`);
  return { runs, path };
}

export function cases() {
  const [few, many] = [ordinaryCases(200), ordinaryCases(2000)];
  const loop = few.runs.map(({ setup, keys }, index) => {
    const expected = join(scratch, `expected-${index}`);
    writeFileSync(expected, `${playKeys(game, { setup, keys: `${keys}qy` }).lines.join('\n')}\n`);
    return `printf ${keys}qy | timeout 5 ${right} ${setup.populate} | diff - ${expected} || exit 1`;
  });
  const [least, shell, ours, tenfold] = medians(9, [
    () => runFloor(few.runs),
    () => timed('bash', ['-c', loop.join('\n')]),
    () => grade([right, '--cases', few.path, '--require-sandbox']),
    () => grade([right, '--cases', many.path, '--require-sandbox']),
  ]);
  row('200 cases of 8 moves: the floor (posix_spawn in C)', least);
  row('200 cases of 8 moves: the shell loop', shell);
  row('200 cases of 8 moves: grade, sandboxed, with start-up', ours, ratio(ours, shell, 'the shell loop'));
  row('2000 cases of 8 moves: grade', tenfold, ratio(tenfold, ours, '200 cases'));
}

export function wholeSuite() {
  const faulty = compile('faulty', sourceOf('faulty/merges-twice.c'), ...withKit);
  const [source, executable, diagnosed] = medians(5, [
    () => grade([`${right}.c`]),
    () => grade([right]),
    () => grade([faulty], 1),
  ]);
  row('a right C source, with build and sanitizers', source);
  row('a right executable', executable);
  row('a faulty executable, with diagnosis', diagnosed, `${(diagnosed - executable).toFixed(2)} s more`);
  row(
    'a right program that sleeps 50 ms a spawn',
    grade([compile('sleepy', sourceOf('standalone.c'), '-DSPAWN_SLEEP_MS=50')]).seconds,
  );
  const flood =
    '#include <stdio.h>\nint main(void) { for (long i = 0; i < 1e8; i++) { puts("flood"); fputs("flood\\n", stderr); } }';
  const flooded = gradeWithMemory([compile('flood', flood)], 1);
  row('a program that floods its output', flooded.seconds, `peak ${flooded.megabytes} MB`);
}

/** GRADE_BASELINE is another checkout of this project, already built. */
export function baseline() {
  if (!process.env.GRADE_BASELINE) throw new Error('Set GRADE_BASELINE to a built checkout to compare with.');
  const cli = join(process.env.GRADE_BASELINE, 'dist/cli.cjs');
  for (const [what, ...args] of [
    ['a right C source', `${right}.c`],
    ['a right executable', right],
    ['start-up, and one case', right, '--cases', ordinaryCases(1).path],
  ]) {
    const [theirs, ours] = medians(15, [() => timed(process.execPath, [cli, ...args]), () => grade(args)]);
    row(what, ours, ratio(ours, theirs, 'the baseline'));
  }
}

export function load() {
  const spinner = 'const end = Date.now() + 300000; while (Date.now() < end);';
  const busy = cpus().map(() => spawn(process.execPath, ['-e', spinner], { stdio: 'ignore' }));
  try {
    const runs = Array.from({ length: 20 }, () => grade([`${right}.c`, '--format', 'json', '--min-score', '0']));
    const marks = new Set(runs.map(({ stdout }) => JSON.parse(stdout).score));
    row(
      'the slowest of 20 runs with every core busy',
      Math.max(...runs.map(({ seconds }) => seconds)),
      `marks: ${[...marks]}`,
    );
  } finally {
    for (const child of busy) child.kill();
  }
}

/** Every submission differs, so that nothing could be reused between them. */
function markClass(count, name, contentOf, rightOnes = count) {
  const folder = join(scratch, `${name}-${count}-${rightOnes}`);
  for (let index = 0; index < count; index++) {
    mkdirSync(join(folder, `student${index}`), { recursive: true });
    writeFileSync(join(folder, `student${index}`, name), contentOf(index), { mode: 0o755 });
  }
  const run = gradeWithMemory(['mark', folder, '--out', `${folder}-marks`]);
  const fullMarks = readFileSync(`${folder}-marks/marks.csv`, 'utf8').match(/,10,20,30,5,10,75,/g)?.length;
  if ((fullMarks ?? 0) !== rightOnes)
    throw new Error(`${fullMarks} submissions got full marks, and ${rightOnes} should.`);
  return run;
}

export function wholeClass() {
  const runs = suite.cases.flatMap(({ scenario }) => scenario);
  const bytes = readFileSync(right);
  for (const count of [100, 1000]) {
    const least = runFloor(runs, count).seconds;
    const { seconds, megabytes } = markClass(count, '0x800', (index) =>
      Buffer.concat([bytes, Buffer.from(`${index}`)]),
    );
    row(`${count} executables: the floor`, least);
    row(`${count} executables: grade mark`, seconds, `${ratio(seconds, least, 'the floor')}, peak ${megabytes} MB`);
  }
}

export function beginners() {
  const usual = slips.filter(({ isUsual }) => isUsual);
  for (const [what, faulty] of [
    ['with the usual slips', [...usual, ...usual]],
    ['with the hardest slips too', slips],
  ]) {
    const count = faulty.length;
    const rightClass = markClass(count, '0x800.c', (index) => `${beginner}// student ${index}\n`).seconds;
    const { seconds, megabytes } = markClass(
      count,
      '0x800.c',
      (index) => `${faulty[index].source}// student ${index}\n`,
      0,
    );
    row(`${count} right sources: grade mark`, rightClass);
    row(`${count} ${what}`, seconds, `${ratio(seconds, rightClass, 'the right class')}, peak ${megabytes} MB`);
  }
}

export function faults() {
  const names = [
    'down-loop-gt-zero',
    'new-cells-uninitialised',
    'strlen-no-plus-one',
    'free-loop-le',
    'undo-shallow-copy',
    'right-infinite-loop',
  ];
  const paths = names.map((name) => saved(`${name}.c`, slips.find((slip) => slip.name === name).source));
  const [rightSource, ...times] = medians(3, [
    () => grade([saved('beginner.c', beginner)]),
    ...paths.map((path) => () => grade([path], 1)),
  ]);
  row("a beginner's right source", rightSource);
  for (const [index, name] of names.entries())
    row(name, times[index], ratio(times[index], rightSource, 'the right source'));
  const blocks = compile('blocks', '#include <unistd.h>\nint main(void) { sleep(60); }');
  row('a program that always blocks', grade([blocks], 1).seconds);
}

export function sources() {
  const source = sourceOf('right.c');
  const { seconds, megabytes } = markClass(100, '0x800.c', (index) => `${source}\nint submission = ${index};\n`);
  row('100 C sources: grade mark', seconds, `peak ${megabytes} MB`);
}
