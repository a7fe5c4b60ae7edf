import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { cached } from '../../src/run/cache.js';
import { folder } from '../helpers.js';

vi.stubEnv('XDG_CACHE_HOME', folder());

test('it is made once for the same inputs, even when two ask at once, and anew for any others', async () => {
  let made = 0;
  const get = async (...inputs) =>
    readFileSync(await cached('x', inputs, async (path) => writeFileSync(path, `${++made}`)), 'utf8');
  expect(await Promise.all([get('a', Buffer.from('b')), get('a', Buffer.from('b'))])).toEqual(['1', '1']);
  expect([
    await get('a', Buffer.from('b')),
    await get(Buffer.from('a'), Buffer.from('b')),
    await get(Buffer.from('ab')),
  ]).toEqual(['1', '2', '3']);
});

test('what was being made when an error came is not kept', async () => {
  const failing = async (path) => {
    writeFileSync(path, 'half');
    throw new Error('the machine lacks something');
  };
  await expect(cached('y', [], failing)).rejects.toThrow('lacks');
  expect(readFileSync(await cached('y', [], async (path) => writeFileSync(path, 'whole')), 'utf8')).toBe('whole');
});
