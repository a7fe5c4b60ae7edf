import { expect, test } from 'vitest';
import { playKeys } from '../../reference/play.js';
import { loadAssignment } from '../../src/index.js';

const drawsOf = (game, seed) => {
  const { run, repeat } = game.sampling;
  const games = Array.from({ length: Math.min(repeat, 10) }, (_, n) => ({
    ...run,
    setup: { ...run.setup, seed: String(seed * 7919 + n * 104729) },
  }));
  return games.flatMap((one) => playKeys(game, one).draws);
};

test.each(['2048', '2048-nxm', '15-puzzle'])('%s: right draws raise no alarm', (name) => {
  const { game } = loadAssignment(name);
  for (let seed = 1; seed <= 20; seed++) expect(game.findBias(drawsOf(game, seed))).toBeUndefined();
});

test.each([
  ['2048', 'wrong-odds'],
  ['2048', 'cell-never-chosen'],
  ['2048-nxm', 'wrong-odds'],
  ['2048-nxm', 'cell-never-chosen'],
  ['15-puzzle', 'same-shuffle'],
])('%s: every form of %s is found', (name, id) => {
  const { game } = loadAssignment(name);
  const found = game.faults
    .filter((fault) => fault.id === id)
    .map((fault) => game.findBias(drawsOf(game.withFaults([{ fault, spots: fault.spots }]), 1))?.fault);
  expect(new Set(found)).toEqual(new Set([id]));
});
