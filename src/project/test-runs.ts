// Runs tests in as few processes as it can, so that a hang or an exit costs only the tests that it stops.
import { takeWhile } from 'es-toolkit';
import type { Limit } from '../run/types.js';
import { groupBy } from '../shared/lists.js';
import { type BuildError, eventsOf, type Failure, type FoundTest, type Frame } from './events.js';
import type { Ended, Limits } from './space.js';

/** For a process to start, on top of what its tests may take. */
const START_MS = 30000;
/** How many tests to allow for, where a process is to run all that it finds. */
const UNKNOWN_COUNT = 200;

export type TestOutcome =
  | { kind: 'passed' }
  | { kind: 'skipped' }
  | { kind: 'failed'; failure: Failure }
  | { kind: 'stopped'; cause: Limit | 'exit' | 'crash'; stack: Frame[] }
  | { kind: 'not built'; error: BuildError }
  /** The framework finished without coming to it. */
  | { kind: 'missing' };

export interface TestResult {
  test: FoundTest;
  outcome: TestOutcome;
  /** Tests with the same number ran in one process, in their order here. */
  process?: number;
}

/** Starts one process for these tests, or for all if there are none. */
export type TestLauncher = (tests: readonly FoundTest[]) => Promise<Ended>;

/** One line of what a program in native/ is asked to run. */
export function orderFor({ id, holder, method, position, runs }: FoundTest): string {
  return [id, holder, method, position ?? '', runs ?? '']
    .map((field) => String(field).replace(/[\t\n]/g, ' '))
    .join('\t');
}

/** Numbers the runs of each method, in the order in which they were found. */
export function withPositions(results: readonly TestResult[]): TestResult[] {
  const methods = groupBy(results, ({ test }) => `${test.holder} ${test.method}`);
  return results.map((result) => {
    const runs = methods.get(`${result.test.holder} ${result.test.method}`) ?? [];
    return { ...result, test: { ...result.test, position: runs.indexOf(result), runs: runs.length } };
  });
}

/** With no `asked`, it runs all that it finds. It starts no further process after `deadline`. */
export async function runTests(
  launch: TestLauncher,
  asked?: readonly FoundTest[],
  deadline: number = Number.POSITIVE_INFINITY,
): Promise<{ results: TestResult[]; processes: Ended[] }> {
  const processes: Ended[] = [];
  const tests = new Map(asked?.map((test) => [test.id, test]));
  const outcomes = new Map<string, Omit<TestResult, 'test'>>();
  const batches: (readonly FoundTest[])[] = [asked ?? []];
  for (const [process, batch] of batches.entries()) {
    if (batch !== batches[0] && Date.now() > deadline) break;
    const ended = await launch(batch);
    processes.push(ended);
    const found = asked === undefined ? testsIn(ended) : [];
    for (const test of found) tests.set(test.id, test);
    takeTitles(ended, tests);
    const inHand = [...new Map([...batch, ...found].map((test) => [test.id, test])).values()];
    const { decided, again } = readProcess(ended, inHand);
    for (const [id, outcome] of decided) outcomes.set(id, { outcome, process });
    batches.push(...again);
  }
  const results = leaves([...tests.values()]).map(
    (test): TestResult => ({ test, outcome: { kind: 'missing' }, ...outcomes.get(test.id) }),
  );
  return { results, processes };
}

/** The limits of a whole process. They are only a backstop, as the process itself times each test. */
export function backstop(limits: Limits, asked: readonly FoundTest[]): Limits {
  const tests = asked.length || UNKNOWN_COUNT;
  return { ...limits, cpuMs: START_MS + tests * limits.cpuMs, wallMs: START_MS + tests * limits.wallMs };
}

function readProcess(
  ended: Ended,
  inHand: readonly FoundTest[],
): { decided: Map<string, TestOutcome>; again: FoundTest[][] } {
  const decided = outcomesIn(ended, inHand);
  const pendingIn = (holder: string): FoundTest[] =>
    leaves(inHand).filter(({ id }) => !decided.has(id) && isWithin(id, holder));
  const pending = pendingIn('');
  if (pending.length === 0 || eventsOf(ended.events, 'done').length > 0) return { decided, again: [] };
  // An earlier test may have left a thread running, or memory full. Only a test that ran first is blamed.
  if (decided.size > 0) return { decided, again: [pending] };
  const inOpen = pendingIn(innermostOpen(ended));
  const suspects = inOpen.length > 0 ? inOpen : pending;
  const byHolder = [...groupBy(suspects, ({ holder }) => holder).values()];
  const others = pending.filter((test) => !suspects.includes(test));
  if (byHolder.length === 1) for (const { id } of suspects) decided.set(id, stopOf(ended));
  const again = [...(byHolder.length === 1 ? [] : byHolder), others];
  return { decided, again: again.filter(({ length }) => length > 0) };
}

/** A title may hold the student's own values. */
function takeTitles({ events }: Ended, tests: Map<string, FoundTest>): void {
  for (const { id, title } of eventsOf(events, 'found')) {
    const test = tests.get(id);
    if (test !== undefined) tests.set(id, { ...test, title });
  }
}

function outcomesIn(ended: Ended, inHand: readonly FoundTest[]): Map<string, TestOutcome> {
  const decided = new Map<string, TestOutcome>();
  for (const { id, status, failure } of eventsOf(beforeStop(ended), 'end')) {
    if (status === 'passed') {
      if (!decided.has(id) && inHand.some((test) => test.id === id)) decided.set(id, { kind: 'passed' });
      continue;
    }
    const outcome: TestOutcome = status === 'failed' && failure ? { kind: 'failed', failure } : { kind: 'skipped' };
    const pending = leaves(inHand).filter((test) => !decided.has(test.id));
    // A check that comes after a class's tests, as in @AfterAll, speaks for them all.
    const overruled = inHand.filter(
      (test) => status === 'failed' && id !== '' && decided.get(test.id)?.kind === 'passed',
    );
    for (const test of [...pending, ...overruled].filter((one) => isWithin(one.id, id))) decided.set(test.id, outcome);
  }
  return decided;
}

/** The id of what was running when the process stopped. */
function innermostOpen(ended: Ended): string {
  const open: string[] = [];
  for (const event of beforeStop(ended)) {
    if (event.event === 'begin') open.push(event.id);
    if (event.event === 'end' && open.at(-1) === event.id) open.pop();
  }
  return open.at(-1) ?? '';
}

function beforeStop({ events }: Ended): Ended['events'] {
  return takeWhile(events, ({ event }) => event !== 'stop');
}

function stopOf({ events, ending }: Ended): TestOutcome {
  const [stop] = eventsOf(events, 'stop');
  if (stop !== undefined) return { kind: 'stopped', cause: stop.cause, stack: stop.stack };
  const cause = ending.kind === 'limit' ? ending.limit : ending.kind === 'exit' ? 'exit' : 'crash';
  return { kind: 'stopped', cause, stack: [] };
}

/** A file of tests that pytest cannot even load stands for itself. */
function testsIn({ events }: Ended): FoundTest[] {
  const found = eventsOf(events, 'found').map(({ event: _, ...test }) => test);
  const unloaded = eventsOf(events, 'end')
    .filter(({ id, status }) => status === 'failed' && !found.some((test) => isWithin(test.id, id)))
    .map(({ id }) => ({ id, title: id, holder: id, method: '', definedIn: id }));
  return [...found, ...unloaded];
}

/** A test with parameters is found before its runs are, and then only they count. */
function leaves(tests: readonly FoundTest[]): FoundTest[] {
  const holders = new Set(
    tests.flatMap(({ id }) => [...id.matchAll(/\]\//g)].map(({ index }) => id.slice(0, index + 1))),
  );
  return tests.filter(({ id }) => !holders.has(id));
}

function isWithin(id: string, holder: string): boolean {
  return holder === '' || id === holder || id.startsWith(`${holder}/`) || id.startsWith(`${holder}::`);
}
