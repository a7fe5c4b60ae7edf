import { expect, test } from 'vitest';
import { readEvents } from '../../src/project/events.js';
import { runTests } from '../../src/project/test-runs.js';

const testOf = (id) => ({ id, title: id, holder: id.split('::')[0], method: id.split('::')[1], definedIn: '' });
const TESTS = ['a::one', 'a::two', 'b::one', 'b::two'].map(testOf);

/** A framework whose process is stopped wherever `stopsAt` says, given the tests that it has finished. */
function framework(stopsAt) {
  return async (tests) => {
    const ids = tests.map(({ id }) => id);
    const events = [];
    const finished = [];
    const stopped = () => ({ events, ending: { kind: 'limit', limit: 'cpu' } });
    if (stopsAt('start', finished, ids)) return stopped();
    for (const id of ids) {
      events.push({ event: 'begin', id });
      if (stopsAt(id, finished, ids)) return stopped();
      events.push({ event: 'end', id, status: 'passed' });
      finished.push(id);
    }
    return { events: [...events, { event: 'done' }], ending: { kind: 'exit', code: 0 } };
  };
}

async function lost(stopsAt) {
  const { results } = await runTests(framework(stopsAt), TESTS);
  return results.filter(({ outcome }) => outcome.kind !== 'passed').map(({ test }) => test.id);
}

test('a hang costs its own test', async () => {
  expect(await lost((id) => id === 'a::two')).toEqual(['a::two']);
  expect(await lost((id) => id !== 'start')).toEqual(TESTS.map(({ id }) => id));
});

test('a test is not blamed for what an earlier one left running', async () => {
  expect(await lost((_, finished) => finished.includes('a::one'))).toEqual([]);
});

test('a class that stops the process before any test begins costs only its own tests', async () => {
  expect(await lost((id, _, ids) => id === 'start' && ids.includes('b::one'))).toEqual(['b::one', 'b::two']);
});

test('only a whole line with the token is an event', () => {
  const printed = ['{"event":"done"}', 'other{"event":"done"}', 'token{"event":"ready"}', 'token{"event":"do'];
  expect(readEvents(printed.join('\n'), 'token')).toEqual([{ event: 'ready' }]);
});
