import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { file, folder, run } from '../helpers.js';

test('a case that charges a fault to another part fails it', async () => {
  const unfair = file(
    'unfair.yaml',
    'cases:\n  - { name: undo, part: 4, populate: "0100000000000000", keys: au }\n  - { name: mixed, part: 2, populate: "0100000000000000", keys: au }\n',
  );
  expect((await run(['audit', '--cases', unfair, '--part', '4'])).stdout).toMatch(
    /undo-missing.*\n +UNFAIR: it costs marks in part 2/,
  );
});

test("audit's proposed cases can be pasted as they are", async () => {
  const cases = join(
    folder({ 'cases.yaml': 'part: 4\ncases:\n  - { name: undoes, populate: "0100000000000000", keys: au }\n' }),
    'cases.yaml',
  );
  const flags = ['audit', '--cases', cases, '--part', '4'];
  const { stdout, exitCode } = await run(flags);
  appendFileSync(cases, stdout.match(/^( {2}- name:.*\n( {4}.*\n)+)+/m)[0]);
  expect([exitCode, (await run(flags)).exitCode]).toEqual([1, 0]);
});
