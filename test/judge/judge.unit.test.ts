import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { glibcRandom } from '../../reference/random.js';
import { loadAssignment } from '../../src/index.js';
import { judge } from '../../src/judge/judge.js';
import { follow } from '../../src/oracle/game/follow.js';
import { simulate } from '../../src/oracle/game/reference-run.js';
import { oracleOf } from '../../src/oracle/index.js';

const printed = (stdout, code = 0) => [{ stdout, stderr: '', ending: { kind: 'exit', code } }];
const assignment = loadAssignment();
const { game, parts } = assignment;

/** The verdict on a program that prints this whatever it is given; or `form` for a charge alone. */
async function verdict(part, populate, keys, transcripts) {
  const scenario = [{ setup: { populate }, keys }];
  const candidate = {
    play: async () => transcripts,
    seams: async () => ({ functions: [], hasGlobals: false }),
    canBeLenient: async () => false,
    reportsMemoryErrors: true,
  };
  const testCase = { name: '', part: parts[part], scenario, weight: 1, repeat: 1 };
  const { decisions, formSlips } = await judge({ assignment, oracle: oracleOf(assignment), candidate, exact: false }, [
    testCase,
  ]);
  return formSlips.length > 0 ? 'form' : decisions[0].verdict;
}

const frames = (...rows) => printed(rows.map((row) => `${row.padEnd(16, '0')}\n`).join(''));

test.each(['0x800', '2048', '2048-nxm', '15-puzzle'])('%s: the reference passes, whatever it draws', (name) => {
  const rules = loadAssignment(name).game;
  const property = fc.property(fc.nat(), fc.nat(), (seed, otherSeed) => {
    const scenario = rules.invent(glibcRandom(seed));
    const reseeded = scenario.map((run) => ({ ...run, setup: { ...run.setup, seed: String(otherSeed) } }));
    expect(follow(rules, scenario, simulate(rules, reseeded)).slips).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a corrupted frame never passes, unless it shows another legal spawn', async () => {
  const boards = fc.stringMatching(/^[0001123]{16}$/);
  const property = fc.asyncProperty(
    boards,
    fc.constantFrom(...'wasd'),
    fc.nat(15),
    fc.constantFrom(...'0123AZ'),
    async (populate, keys, cell, digit) => {
      const [start, after, ...rest] = simulate(game, [{ setup: { populate }, keys }])[0]
        .stdout.trim()
        .split('\n');
      fc.pre(rest.length > 0 && after[cell] !== digit);
      const corrupted = after.slice(0, cell) + digit + after.slice(cell + 1);
      const randomness = { random: glibcRandom(0), draws: [] };
      game.apply(game.start({ populate }, {}, randomness), keys, randomness);
      const isOtherSpawn = randomness.draws[0]?.place.chosen === cell && '12'.includes(digit);
      fc.pre(!isOtherSpawn || corrupted.includes('0'));
      expect(await verdict(2, populate, keys, frames(start, corrupted, corrupted))).toBe(
        isOtherSpawn ? 'passed' : 'failed',
      );
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 2000 });
});

describe('output as programs really print it', () => {
  const board = '1200000000000000';
  test.each([
    [`${board}\r\n${board}\r\n`, 'passed'],
    [`${board}  \n${board}\t`, 'passed'],
    [`${board}\n${board}\n\n`, 'passed'],
    [`${board}\n`, 'form'],
    [`${board}\n${board}\n${board}\n`, 'form'],
    [`${board}\ndebug\n${board}\n`, 'form'],
    [`x=${board}\n${board}\n`, 'form'],
    [`${board}\0\n`, 'failed'],
    ['', 'failed'],
  ])('%j is %s', async (stdout, expected) => expect(await verdict(1, board, '', printed(stdout))).toBe(expected));

  test('a wrong exit code is a slip of form after a quit but not after a refusal, and a crash is not a refusal', async () => {
    const refusal = 'Please enter a valid populate string\n';
    expect(await verdict(1, board, '', printed(`${board}\n${board}\n`, 3))).toBe('form');
    expect(await verdict(1, '12', '', printed(refusal, 0))).toBe('failed');
    expect(await verdict(1, '12', '', printed(refusal, 1))).toBe('passed');
    expect(
      await verdict(1, '12', '', [{ stdout: refusal, stderr: '', ending: { kind: 'signal', signal: 'SIGSEGV' } }]),
    ).toBe('crashed');
  });

  test('no mark depends on a character that the handout rules out', async () => {
    expect(await verdict(1, 'aa00000000000000', '', frames('', ''))).toBe('skipped');
  });
});

describe('fair marks', () => {
  const start = '1120000000000000';
  test("undo is judged against the program's own wrong move", async () => {
    expect(await verdict(4, start, 'au', frames(start, '3001', start, start))).toBe('passed');
    expect(await verdict(4, start, 'auu', frames(start, '3001', '3', start, start))).toBe('passed');
    expect(await verdict(4, start, 'auu', frames(start, '3001', '3', '3', '3'))).toBe('failed');
    expect(await verdict(2, start, 'a', frames(start, '3001', '3001'))).toBe('failed');
  });

  test('a move that wrongly reported no change need not have been recorded', async () => {
    expect(await verdict(4, '0112000000000000', 'aau', frames('0112', '22003', '30003', '0112', '0112'))).toBe(
      'passed',
    );
  });

  test('a blocked move on a full board may have been recorded, by a move that always reports a change', async () => {
    const [before, full] = ['0345565634343656', '3451565634343656'];
    expect(await verdict(4, before, 'aauu', frames(before, full, full, full, before, before))).toBe('passed');
    expect(await verdict(4, before, 'aauu', frames(before, full, full, before, before, before))).toBe('passed');
    expect(await verdict(4, before, 'aauu', frames(before, full, full, full, full, full))).toBe('failed');
  });

  test('a skipped frame does not shift the later ones, and an undo that runs late is no skipped frame', async () => {
    const slid = '2200000000000001';
    expect(await verdict(4, start, 'uadu', frames(start, slid, '0003000000000011', slid, slid))).toBe('form');
    expect(await verdict(4, start, 'auu', frames(start, slid, slid, start, start))).toBe('failed');
    expect(await verdict(4, start, 'au', frames(start, slid))).not.toMatch(/form|passed/);
  });

  test('an exception that ends a script is a stop, even where only unchanged frames are missing', async () => {
    expect(await verdict(4, start, 'u', printed(`${start}\n`, 1))).toBe('failed');
  });

  test('undo earns nothing when no move ever happened', async () => {
    expect(await verdict(4, start, 'au', frames(start, start, start, start))).toBe('blocked');
  });

  test("a game that the program's own spawn ends counts neither way", async () => {
    const before = '0342565634345656';
    const lost = '3421565634345656';
    expect(await verdict(4, before, 'au', frames(before, lost))).toBe('unreached');
  });
});
