// A language that grade does not know, by the example in the docs.
import { expect, test } from 'vitest';
import { grade } from '../../src/index.js';
import { file, ROOT, read, run, verdicts } from '../helpers.js';
import { lab, mark, markAll, storeIn } from '../labs/lab.js';

const BUILDS = /```yaml\n(builds:[^`]*)```/.exec(read(ROOT, 'docs/languages.md'))[1];
const doubling = (twice) => `fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: i32 = line.trim().parse().unwrap();
    println!("{}", ${twice});
}
`;
const rustLab = (more = '') =>
  lab({
    rules: 'reference: double.rs',
    more: BUILDS + more,
    cases: ['{ name: two, stdin: "2\\n" }', '{ name: five, stdin: "5\\n" }'],
    files: { 'double.rs': doubling('2 * n') },
  });

test('Rust is built and marked in the sandbox', async () => {
  const home = rustLab();
  expect((await storeIn(home)).exitCode).toBe(0);
  const wrong = await grade(file('my work (1).rs', doubling('n * n')), { assignment: home, sandbox: 'required' });
  expect(verdicts(wrong)).toEqual(['passed', 'failed']);
  expect(wrong.cases[1].example.command).toMatch(/^grade --case five /);
  const files = {
    'main.rs': `mod sums;\n${doubling('sums::twice(n)')}`,
    'sums.rs': 'pub fn twice(n: i32) -> i32 { n + n }',
  };
  expect(await markAll(home, files)).toMatchObject({
    score: 10,
    sandboxed: true,
    notes: [expect.stringContaining('main.rs')],
  });
  const [finding] = (await mark(home, 'a.rs', doubling('m'))).findings;
  expect(finding).toMatchObject({ fault: 'build-failed', log: expect.stringContaining('cannot find value `m`') });
});

test('what it lacks is refused, and it is never read as C', async () => {
  await expect(mark(rustLab('banned: [for]'), 'a.rs', doubling('2 * n'))).rejects.toThrow(/bans .* a\.rs/);
  expect((await run(['style', file('a.rs', doubling('n'))])).stderr).toMatch(/a\.rs is not .*source/);
  expect((await run(['audit', '--assignment', rustLab()])).stderr).toMatch(/C, Java, Python or JavaScript/);
});
