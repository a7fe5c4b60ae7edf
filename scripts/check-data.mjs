// Checks the reference against outside data that the project does not ship.
//   node scripts/check-data.mjs TRANSCRIPTS.jsonl KORF100.tsv
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadAssignment } from '../dist/index.js';

const cli = fileURLToPath(new URL('../dist/cli.cjs', import.meta.url));
const [transcriptsPath, korfPath] = process.argv.slice(2);
const rowsOf = (path) => readFileSync(path, 'utf8').trim().split('\n');

function report(title, outcomes, expectedCount) {
  const failed = outcomes.filter((ok) => !ok).length;
  console.log(`${title}: ${outcomes.length - failed} passed, ${failed} failed`);
  if (failed > 0 || outcomes.length !== expectedCount) process.exitCode = 1;
}

// Runs of the UNSW COMP1911 (2021) reference, replayed through the real command.
const replays = rowsOf(transcriptsPath).map((line) => {
  const { args, keys, stdout, exit } = JSON.parse(line);
  const ours = spawnSync(process.execPath, [cli, 'reference', '--', ...args], { input: keys, encoding: 'utf8' });
  const same = ours.stdout === stdout && ours.status === exit;
  if (!same) console.log(`differs: ${line}`);
  return same;
});
report("The course's transcripts", replays, 440);

// R. Korf's 100 instances (1985): solvable with the gap last, and unsolvable as first published, with the gap first.
const { game } = loadAssignment('15-puzzle');
const isFairStart = (numbers) => {
  const seen = numbers
    .split(' ')
    .map((tile) => Number(tile).toString(16).toUpperCase())
    .join('');
  const randomness = { seen, draws: [], random: () => 0 };
  game.start({}, {}, randomness);
  return randomness.missing === undefined;
};
const instances = rowsOf(korfPath)
  .slice(1)
  .map((line) => line.split('\t'));
report(
  'Korf, gap last, is solvable',
  instances.map((row) => isFairStart(row[3].trim())),
  100,
);
report(
  'Korf, gap first, is not',
  instances.map((row) => !isFairStart(row[2].trim())),
  100,
);
