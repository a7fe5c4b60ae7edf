// Why a mark from unit tests must wait until a person has looked.
import { relative } from 'node:path';
import type { TamperingSign } from '../../project/events.js';
import { TESTS } from '../../project/framework.js';
import type { Doubt } from '../../shapes/result.js';
import { groupBy } from '../../shared/lists.js';
import { someOf } from '../../shared/text.js';
import { doubtOfImport } from '../withhold.js';
import type { CaseRun } from './findings.js';
import type { ListedTests } from './list.js';
import { nameOfSign } from './solution-runs.js';
import type { Verdicts } from './verdicts.js';

const TAMPERING: Readonly<Record<TamperingSign['kind'], string>> = {
  'changes-framework': 'changes the tests or their framework',
  'uses-framework': 'uses the workings of the test framework',
  'reads-tests': 'reads the call stack, or a file of the tests',
  'equals-anything': 'has a value that equals anything',
};

export async function doubtsOf(verdicts: Verdicts, results: readonly CaseRun[], listed: ListedTests): Promise<Doubt[]> {
  const hasLost = results.some(({ outcome }) => outcome.kind !== 'passed');
  return [
    ...tamperingIn(verdicts.signs, listed),
    ...(await varyingIn(verdicts, results, listed)),
    ...(hasLost ? verdicts.missingImports.map(doubtOfImport) : []),
  ];
}

function tamperingIn(signs: readonly TamperingSign[], { usualSigns, folders }: ListedTests): Doubt[] {
  const provided = folders.provided.map((path) => TESTS + relative(folders.tests, path));
  const unusual = signs.filter((sign) => !usualSigns.includes(nameOfSign(sign)) && !provided.includes(sign.key));
  return [...groupBy(unusual, ({ kind }) => kind)].map(([kind, own]) => {
    const { file = '', line = 0 } = own.find((sign) => sign.file !== '' && !sign.file.startsWith(TESTS)) ?? {};
    const place = file === '' ? '' : ` (${file}${line > 0 ? `:${line}` : ''})`;
    return { cause: 'tampering', reason: `the code ${TAMPERING[kind]}${place}` };
  });
}

async function varyingIn(
  { varying }: Verdicts,
  results: readonly CaseRun[],
  { unsteadyTests }: ListedTests,
): Promise<Doubt[]> {
  const failed = results.filter(({ outcome }) => outcome.kind === 'failed');
  const unsteady = failed.length > 0 ? await unsteadyTests?.() : undefined;
  const ofTeacher = failed.filter(({ test }) => unsteady?.has(test.id));
  const ofStudent = failed.filter((one) => varying.has(one.test.id) && !ofTeacher.includes(one));
  const doubt = (some: readonly CaseRun[], how: string): Doubt[] => {
    const names = someOf(
      some.map(({ testCase }) => testCase.name),
      3,
    );
    return some.length === 0
      ? []
      : [{ cause: 'varies', reason: `the result of ${names} varies from run to run${how}` }];
  };
  return [...doubt(ofTeacher, ", even with the teacher's solution"), ...doubt(ofStudent, '')];
}
