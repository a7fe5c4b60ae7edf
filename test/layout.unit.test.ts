import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { TOPICS } from '../reference/game.js';
import { ROOT, read } from './helpers.js';

const files = ['src', 'reference'].flatMap((top) =>
  readdirSync(join(ROOT, top), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(top, name)),
);
const importsOf = (file) =>
  [...read(ROOT, file).matchAll(/(?:from |import\()'(\.[^']*)\.js'/g)].map(
    (found) => `${join(dirname(file), found[1])}.ts`,
  );
/** A file at the top of src stands for itself. */
const folderOf = (file) => (file.startsWith('reference') ? 'reference' : file.split('/')[1]);

test('no folder depends on one that depends on it', () => {
  const uses = new Map(files.map((file) => [folderOf(file), new Set()]));
  for (const file of files) for (const used of importsOf(file)) uses.get(folderOf(file)).add(folderOf(used));
  expect(uses.get('jobs')).toContain('judge');
  // Takes away each folder that needs none of those that are left. A cycle would stay.
  for (let before = -1; before !== uses.size; ) {
    before = uses.size;
    for (const [folder, used] of uses)
      if ([...used].every((one) => one === folder || !uses.has(one))) uses.delete(folder);
  }
  expect([...uses.keys()]).toEqual([]);
});

test('what builds, runs, judges and diagnoses knows a game only through the oracle', () => {
  const blind = files.filter((file) => /^src\/(build|run|judge|diagnose)\//.test(file));
  expect(blind.length).toBeGreaterThan(30);
  const knowsGame = (file) =>
    importsOf(file).some((used) => /^(src\/oracle\/game|reference\/(?!cells|random))/.test(used)) ||
    /\.(game|populate|setup)\b/.test(read(ROOT, file));
  expect(blind.filter(knowsGame)).toEqual([]);
});

test('the judge names no topic', () => {
  const topic = new RegExp(`['"\`](${TOPICS.join('|')})['"\`]`);
  const code = (file) => read(ROOT, file).replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, '');
  expect(topic.test(code('src/oracle/game/controls.ts'))).toBe(true);
  expect(files.filter((file) => file.startsWith('src/judge/') && topic.test(code(file)))).toEqual([]);
});

test('the C files that are built into every program know no board', () => {
  const native = readdirSync(join(ROOT, 'src/build/native'));
  expect(native).toContain('ledger.c');
  expect(native.filter((name) => /\b(board|tile)/i.test(read(ROOT, 'src/build/native', name)))).toEqual([]);
});

test("only the oracle, the suite and the library's view of it ask what kind an assignment is", () => {
  const asks = (file) => /assignment\.(kind|program)\b|\bengine\s*[!=]==|=== '(game|by hand)'/.test(read(ROOT, file));
  const folders = new Set(files.filter((file) => file.startsWith('src') && asks(file)).map(folderOf));
  expect([...folders].sort()).toEqual(['oracle', 'published.ts', 'suite']);
});
