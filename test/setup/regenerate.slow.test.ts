import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { edited, folder, read, run } from '../helpers.js';
import { allTextIn, cMain, lab } from '../labs/lab.js';

const GENERATED = 'part1-generated.yaml';
const INPUTS = cMain('srand(atoi(argv[1])); printf("%d %d\\n", rand() % atoi(argv[2]), rand() % 9);');
const LARGER = cMain('int a, b; if (scanf("%d %d", &a, &b) != 2) return 1;\nprintf("%d\\n", a > b ? a : b);');
const FIRST = '{ name: no input, args: [], stdin: "", exit: 1, weight: 5 }';

const casesIn = (home) =>
  readdirSync(home)
    .filter((name) => /^(cases|part).*\.yaml$/.test(name))
    .flatMap((name) => parse(read(home, name)).cases);
const edit = (home, name, from, to) => writeFileSync(join(home, name), edited(read(home, name), from, to));

test('generate keeps an edited first case, a corrected answer, a comment and a deletion', async () => {
  const home = lab({
    rules: 'reference: a.c, inputs: inputs.c',
    cases: [FIRST],
    files: { 'a.c': LARGER, 'inputs.c': INPUTS },
  });
  await run(['generate', home]);
  const [corrected, noted, ...others] = parse(read(home, GENERATED)).cases;
  const deleted = others.at(-1);
  edit(home, GENERATED, `stdout: ${JSON.stringify(corrected.stdout)}`, 'stdout: "BY HAND"');
  edit(home, GENERATED, `  - name: "${noted.name}"`, `  # MY NOTE\n  - name: "${noted.name}"`);
  writeFileSync(join(home, GENERATED), read(home, GENERATED).split(`  - name: "${deleted.name}"`)[0]);
  const { exitCode, stderr } = await run(['generate', home]);
  expect([exitCode, stderr]).toEqual([
    0,
    expect.stringContaining(`does not give the stored answer of ${corrected.name}`),
  ]);
  const cases = casesIn(home);
  expect(cases).toEqual(expect.arrayContaining([parse(FIRST), { ...corrected, stdout: 'BY HAND' }, noted]));
  expect([cases.some(({ stdin }) => stdin === deleted.stdin), allTextIn(home).includes('MY NOTE')]).toEqual([
    false,
    true,
  ]);
});

test('generate replaces its own cases after the solution has changed', async () => {
  const home = lab({
    rules: 'reference: a.c, inputs: inputs.c',
    cases: [FIRST],
    files: { 'a.c': LARGER, 'inputs.c': INPUTS },
  });
  await run(['generate', home]);
  edit(home, 'a.c', '"%d\\n", a', '"max %d\\n", a');
  await run(['generate', home]);
  expect(casesIn(home).filter(({ stdout }) => !stdout?.startsWith('max'))).toEqual([parse(FIRST)]);
});

test('generate asks about a function that returns a value and changes its argument', async () => {
  const files = {
    'a.c': 'int take(int *xs) { return xs[0]--; }',
    'inputs.c': cMain('printf("take([%s])\\n", argv[2]);'),
  };
  const home = lab({ rules: 'reference: a.c, inputs: inputs.c', cases: ['{ call: "take([0])", returns: 0 }'], files });
  expect(await run(['generate', home])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"changes: false"'),
  });
  edit(home, 'assignment.yaml', 'inputs.c', 'inputs.c, changes: false');
  await run(['generate', home]);
  expect(read(home, GENERATED)).toMatch(/^(?![\s\S]*changes:)[\s\S]*returns:/);
});

test('generate replaces a case that cases/retired.txt lists, and keeps it once the teacher has changed it', async () => {
  const home = join(folder(), 'course');
  await run(['init', '--teacher', home, '--assignment', '2048-nxm']);
  const asOnceBundled = {
    name: 'skips a move that changed nothing',
    size: '4x4',
    populate: '6000067007400000',
    keys: 'ssu',
    weight: 2,
  };
  const changed = { ...asOnceBundled, name: 'mine' };
  expect(allTextIn(home)).not.toContain(asOnceBundled.populate);
  writeFileSync(join(home, 'old.yaml'), stringify({ part: 5, cases: [asOnceBundled, changed] }));
  expect((await run(['generate', home])).stdout).toContain('old.yaml: kept 1 case of yours');
  expect(parse(read(home, 'old.yaml')).cases).toEqual([changed]);
});
