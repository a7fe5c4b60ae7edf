import { renameSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { edited, folder, read, run } from '../helpers.js';
import { KINDS } from './kinds.js';
import { allTextIn, handOut, markClassOf } from './lab.js';

const SEEDED = { seed: 1, endOnFailure: true };
const STEMS = ['solution', 'answers', 'hidden', 'inputs', 'notes', 'model', 'data', 'extra'];

function commentIn(name, words) {
  if (/\.(py|yaml)$|Makefile$/.test(name)) return `# ${words}\n`;
  return /\.(c|h|java)$/.test(name) ? `// ${words}\n` : `${words}\n`;
}

const strayFiles = fc.uniqueArray(
  fc
    .tuple(
      fc.constantFrom('', 'tests/', 'tests/data/', 'kit/'),
      fc.constantFrom(...STEMS),
      fc.constantFrom('.py', '.c', '.h', '.txt', '.json'),
    )
    .map((pieces) => pieces.join('')),
  { minLength: 12, maxLength: 30 },
);

describe.each(Object.entries(KINDS))('%s', (_, { files, declared = [], students, edits, isByHand }) => {
  test('a marker in all that is not declared for students reaches no handout, CI copy or feedback', async () => {
    const platform = fc.constantFrom('github', 'gitlab', 'classroom50');
    const property = fc.asyncProperty(strayFiles, platform, async (strays, ci) => {
      const unitTests = Object.keys(files).find((name) => name.startsWith('tests/'));
      const planted = strays
        .filter((name) => !(unitTests?.endsWith('.java') && extname(name) === '.py'))
        .map((name) => [name, commentIn(name, 'SECRET')]);
      // What students may read speaks of the private files, and must not bring them along.
      const commented = Object.entries(files).map(([name, text]) => [
        name,
        `${text}\n${commentIn(name, declared.includes(name) ? `import ${strays.join(' ')}` : 'SECRET')}`,
      ]);
      const home = folder(Object.fromEntries([...planted, ...commented]));
      const repository = folder();
      const [handout, job, marked] = [
        await handOut(home),
        await run(['ci', ci, '-a', home, '--out', repository]),
        await markClassOf(home, students),
      ];
      expect([handout.exitCode, job.exitCode, marked.exitCode], handout.stderr + job.stderr + marked.stderr).toEqual([
        0,
        isByHand ? 2 : 0,
        0,
      ]);
      for (const place of [handout.student, repository, join(marked.out, 'students')])
        expect(allTextIn(place)).not.toContain('SECRET');
      expect(handout.stdout.match(/(?<=assignment\/)\S+(?=: a file of yours)/g) ?? []).toEqual(declared.toSorted());
    });
    await fc.assert(property, { ...SEEDED, numRuns: 2 });
  });

  test('after any edit, marking again equals marking afresh', async () => {
    const inSomeOrder = fc.shuffledSubarray(edits, { minLength: edits.length });
    const property = fc.asyncProperty(inSomeOrder, async (sequence) => {
      const [home, work] = [folder(files), folder(students)];
      const { out, marks } = await markClassOf(home, work);
      const seen = new Set([JSON.stringify(marks)]);
      expect((await markClassOf(home, work, { out })).stderr).not.toContain('reused 0');
      for (const [name, from, to] of sequence) {
        if (to === undefined) renameSync(join(home, name), join(home, from));
        else writeFileSync(join(home, name), edited(read(home, name), from, to));
        const [again, afresh] = [await markClassOf(home, work, { out }), await markClassOf(home, work)];
        expect([again.exitCode, again.marks], again.stderr).toEqual([0, afresh.marks]);
        expect(again.stderr).toContain('reused 0');
        seen.add(JSON.stringify(again.marks));
      }
      expect(seen.size).toBeGreaterThan(1);
    });
    await fc.assert(property, { ...SEEDED, numRuns: 1 });
  });
});
