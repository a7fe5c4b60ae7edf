import { createContext, runInContext } from 'node:vm';
import { expect, test } from 'vitest';
import { place } from './text.js';

/** Runs the files in turn, as the modules of one program. */
function run(texts, mutant, mostSteps = 1000) {
  const seen = { stdout: '', stderr: '', printed: [] };
  const atExit = [];
  const process = {
    env: { GRADE_MUTANT: `${mostSteps} ${mutant}` },
    stdout: { write: (text) => Object.assign(seen, { stdout: seen.stdout + text }) },
    stderr: { write: (text) => Object.assign(seen, { stderr: seen.stderr + text }) },
    on: (_, act) => atExit.push(act),
    exit(code) {
      throw { code };
    },
  };
  const context = createContext({ process, print: (value) => seen.printed.push(value) });
  try {
    for (const text of texts) runInContext(`(function () {${text}\n})()`, context);
  } catch (ending) {
    if (ending.code === undefined) throw ending;
    seen.exit = ending.code;
  }
  for (const act of atExit) act();
  return seen;
}

test('mutant 0 runs as written, and tells once what all the files reached', () => {
  const points = [];
  const first = place('a.js', 'function process(a, b) { if (a < b) return a }\nprint(process("x", "y"))', { points });
  const second = place('b.js', 'print("z")', { points });
  const { printed, stderr } = run([first.text, second.text], 0);
  expect(printed).toEqual(['x', 'z']);
  const [, steps, marks] = /^\ngrade-reached (\d+) ([01]+)\n$/.exec(stderr);
  const missed = points.filter(({ id }) => marks[id] === '0').map(({ kind, to }) => to ?? kind);
  expect([steps, missed]).toEqual(['5', ['false', 'a <= b']]);
});

test('each mutant acts alone', () => {
  const { text, mutants } = place('a.js', 'const a = 6\nprint(a * a)');
  expect(mutants.map(({ id }) => run([text], id).printed)).toEqual([[49], [25], [], [12]]);
});

test('a mutant that goes on too long is stopped by its steps', () => {
  const { text, mutants } = place('a.js', 'let n = 0\nwhile (n < 2000) { n++; if (n > 5) break }\nprint(n)');
  const { id } = mutants.find(({ summary }) => summary === 'a missing break');
  expect(run([text], id)).toMatchObject({ stdout: 'endless\n', exit: 1, printed: [] });
  expect(run([text], id, 1e7).printed).toEqual([2000]);
});
