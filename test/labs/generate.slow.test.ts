import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { edited, file, folder, lineOf, read, run } from '../helpers.js';
import { scoreOf } from './lab.js';
import { INPUTS, referenceText, tickets } from './tickets.js';

const generated = (home) => parse(read(home, 'part1-generated.yaml')).cases;

test.each(['tickets.c', 'tickets.py', 'Tickets.java'])(
  'for %s, audit finds the gaps by line, and generate closes them',
  async (name) => {
    const [home, text] = [tickets(name), referenceText(name)];
    const weak = await run(['audit', '-a', home]);
    expect(weak.exitCode).toBe(1);
    expect(weak.stdout).toContain(`${name}:${lineOf(text, '>= 65')}: \`age >= 65\` becomes \`age > 65\``);
    expect(weak.stdout).toMatch(new RegExp(`no case runs:[\\s\\S]*${name}:${lineOf(text, 'age < 5')}: .*runs it`));
    expect(weak.stdout).toMatch(/`(ADULT|18)` becomes/);
    // No input tells `>` from `>=` in a search for the largest.
    expect(weak.stdout).not.toContain('>= dearest');

    const own = read(home, 'cases.yaml');
    expect((await run(['generate', home])).exitCode).toBe(0);
    const cases = generated(home);
    expect([read(home, 'cases.yaml'), cases.length < 20, cases.some(({ hidden }) => hidden)]).toEqual([
      own,
      true,
      true,
    ]);
    expect((await run(['audit', '-a', home, '--visible-only'])).exitCode).toBe(0);
    const right = referenceText('tickets.c');
    expect(await scoreOf(home, 'a.c', right)).toBe(10);
    expect(await scoreOf(home, 'a.c', edited(right, 'age < ADULT', 'age <= ADULT'))).toBeLessThan(10);
  },
);

test('from a solution to an audited suite, which is the same each time', async () => {
  const home = join(folder(), 'tickets');
  await run(['init', '--teacher', home, '--reference', file('tickets.c', referenceText('tickets.c'))]);
  expect(await run(['generate', home])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/Edit .*inputs\.py/),
  });
  writeFileSync(join(home, 'inputs.py'), INPUTS);
  await run(['generate', home]);
  const first = read(home, 'part1-generated.yaml');
  await run(['generate', home]);
  expect([read(home, 'part1-generated.yaml'), readdirSync(home).filter((name) => name.endsWith('.yaml'))]).toEqual([
    first,
    ['assignment.yaml', 'part1-generated.yaml'],
  ]);
  expect(first).toMatch(/name: "?input \d/);
  expect((await run(['audit', '-a', home])).exitCode).toBe(0);
});

test('a generator may print calls, of functions that no case has yet', async () => {
  const text =
    'int clamp(int n) { return n > 9 ? 9 : n; }\nvoid negate(int a[], int n) { for (int i = 0; i < n; i++) a[i] = -a[i]; }\n';
  const inputs = `import random, sys
random.seed(sys.argv[1])
items = [random.randint(0, 12) for _ in range(random.randint(1, 4))]
print(random.choice([f"clamp({items[0]})", f"negate({items}, {len(items)})"]))
`;
  const home = tickets('lab.c', { text, inputs, cases: ['call: clamp(1)'] });
  await run(['generate', home]);
  expect(generated(home).some(({ call, changes }) => call.startsWith('negate') && changes)).toBe(true);
  expect(await scoreOf(home, 'a.c', text)).toBe(10);
  for (const [from, to] of [
    ['n > 9', 'n > 10'],
    ['i = 0', 'i = 1'],
  ])
    expect(await scoreOf(home, 'a.c', edited(text, from, to))).toBeLessThan(10);
});

test("an input that the reference fails on is the teacher's error, and never a case", async () => {
  const text = edited(referenceText('tickets.c'), 'if (age < 5) return 0;', 'if (age < 5) return *(int *)0;');
  const home = tickets('tickets.c', { text });
  expect(await run(['generate', home])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/at fault on \d+ generated inputs.*NULL.*tickets\.c:8/),
  });
  expect(generated(home).filter(({ stdin }) => /\n[0-4] /.test(stdin))).toEqual([]);
});
