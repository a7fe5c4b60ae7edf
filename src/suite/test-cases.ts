// Turns the tests that a framework has found into cases, by the patterns of the parts and of the case files.

import { escapeRegExp } from 'es-toolkit';
import * as z from 'zod';
import { LANGUAGES } from '../languages/index.js';
import type { FoundTest } from '../project/events.js';
import { GradeError } from '../shared/errors.js';
import { groupBy } from '../shared/lists.js';
import { oneLine, someOf } from '../shared/text.js';
import type { Assignment, Part } from './assignment.js';
import { amount, fields, flag, formatVersion, name, text } from './fields.js';
import { readYaml } from './yaml.js';

const settingsFileSchema = fields({
  version: formatVersion,
  assignment: name('').optional(),
  cases: z.array(
    fields({
      name: name(''),
      weight: amount('', 0, 1000).optional(),
      hidden: flag('').optional(),
      hint: text('').optional(),
    }),
  ),
});

/** What a case file says of the tests that its `name` fits. */
export type TestSetting = z.output<typeof settingsFileSchema>['cases'][number] & { place: string };

/** A unit test as a case. It is plain data, so that a copy of the assignment can hold it. */
export interface TestCase {
  name: string;
  /** The id of its part. */
  part: string;
  weight: number;
  hidden: boolean;
  hint?: string;
  /** It is not hidden, but it cannot run without a file that students may not read. So they see no more of it than if it were. */
  isClosed?: boolean;
  test: FoundTest;
}

export function readTestSettings(paths: readonly string[]): TestSetting[] {
  return paths.flatMap((path) => {
    const file = readYaml(path, settingsFileSchema);
    return file.value.cases.map((setting, index) => ({ ...setting, place: file.locate(['cases', index, 'name']) }));
  });
}

/** Throws for a pattern that fits no test, and for a test that no part takes. */
export function toTestCases(
  assignment: Assignment,
  settings: readonly TestSetting[],
  found: readonly FoundTest[],
): TestCase[] {
  const names = caseNames(found);
  const patterns = [
    ...assignment.parts.flatMap(({ tests = [] }, part) =>
      tests.map((pattern, index) => ({ name: pattern, place: assignment.locate(['parts', part, 'tests', index]) })),
    ),
    ...settings,
  ];
  const unused = patterns.find((pattern) => !found.some((test) => fits(test, pattern.name)));
  if (unused?.name.endsWith(']'))
    throw new GradeError(
      `${unused.place}: "${unused.name}" names one run of a test. A pattern takes all its runs: leave out the part in [ ].`,
    );
  if (unused !== undefined)
    throw new GradeError(
      `${unused.place}: no test fits "${unused.name}". Use * for any text. The tests are: ${oneLine(someOf([...names.values()], 8))}.`,
    );
  const cases = found.map((test): TestCase => {
    const name = names.get(test) ?? test.title;
    const part = partOf(test, assignment.parts);
    if (part === undefined)
      throw new GradeError(
        `${assignment.locate(['parts'])}: no part takes the test ${oneLine(name)}. Add it to the tests of a part.`,
      );
    return { name, part: part.id, ...settingsOf(test, settings), test };
  });
  const empty = assignment.parts.findIndex(({ id }) => !cases.some(({ part }) => part === id));
  if (empty >= 0)
    throw new GradeError(
      `${assignment.locate(['parts', empty])}: this part gets no test. A test goes to the first part whose "tests" fit it. Give this part a pattern of its own.`,
    );
  return cases;
}

/** A later setting overrides an earlier one. */
export function settingsOf(
  test: FoundTest,
  settings: readonly TestSetting[],
): Pick<TestCase, 'weight' | 'hidden' | 'hint'> {
  const own = settings.filter((setting) => fits(test, setting.name));
  const last = <Field extends keyof TestSetting>(field: Field): TestSetting[Field] | undefined =>
    own.findLast((setting) => setting[field] !== undefined)?.[field];
  return { weight: last('weight') ?? 1, hidden: last('hidden') ?? false, hint: last('hint') };
}

/** A pattern fits whole names in a row: `BoardTest`, `BoardTest.slides*` and `test_board::test_*` all do. */
export function fits(test: FoundTest, pattern: string): boolean {
  const wanted = dotted(pattern.replace(/\(\)$/, '')).split('*').map(escapeRegExp).join('.*');
  return new RegExp(`(^|\\.)${wanted}(\\.|$)`).test(fullName(test));
}

/** A part with no patterns takes what the others leave. */
function partOf(test: FoundTest, parts: readonly Part[]): Part | undefined {
  return parts.find(({ tests }) => tests?.some((pattern) => fits(test, pattern))) ?? parts.find(({ tests }) => !tests);
}

/** Students see the names of hidden cases, so a test's parameters are numbered and not shown. */
function caseNames(found: readonly FoundTest[]): Map<FoundTest, string> {
  const short = (test: FoundTest): string => fullName(test).split('.').slice(-2).join('.');
  const namesakes = groupBy(found, short);
  const isUnique = (test: FoundTest): boolean => new Set(namesakes.get(short(test))?.map(fullName)).size === 1;
  const runs = groupBy(found, (test) => (isUnique(test) ? short(test) : fullName(test)));
  return new Map(
    [...runs].flatMap(([name, tests]) =>
      tests.map((test, index) => [test, tests.length === 1 ? name : `${name}[${index + 1}]`] as const),
    ),
  );
}

function fullName({ holder, method, title }: FoundTest): string {
  return dotted(method === '' ? title : `${holder}.${method}`);
}

function dotted(name: string): string {
  return name
    .replace(/\.\w+(?=::|#|$|\.\w+$)/g, (ending) => (isEndingOfTests(ending) ? '' : ending))
    .replace(/::|[#/$]/g, '.');
}

function isEndingOfTests(ending: string): boolean {
  return LANGUAGES.some(({ tests, endings }) => tests && endings.includes(ending));
}
