import { readFileSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { omitBy } from 'es-toolkit';
import { listTarget } from '../build/target.js';
import { consultOn, expectationsIn } from '../jobs/expect.js';
import { findHost } from '../marking/host.js';
import { referenceOf } from '../oracle/index.js';
import { GradeError } from '../shared/errors.js';
import { MIB, statOf } from '../shared/files.js';
import { pairs } from '../shared/lists.js';
import { count, someOf } from '../shared/text.js';
import { ASSIGNMENT_FILE, loadAssignment } from '../suite/assignment.js';
import { loadSuite, readCaseFiles } from '../suite/cases.js';
import { plainRecipes } from '../suite/recipes.js';
import { CASES_TEMPLATE, INPUTS_FILE, INPUTS_TEMPLATE } from '../suite/templates.js';
import { storeExpectations } from '../suite/write-cases.js';
import { MAX_FILE_BYTES } from '../suite/yaml.js';
import { toYaml } from '../suite/yaml-edits.js';
import { importTests } from './import/import.js';
import { type Imported, toFields } from './import/imported.js';
import { pairsIn } from './import/in-out.js';
import { writeSchemas } from './init.js';
import { type Written, writeOnce } from './written.js';

const CASES_HEAD = '# yaml-language-server: $schema=./cases.schema.json\npart: 1\n';

/** Makes an assignment round a teacher's program, or their tests for another tool, or both. */
export async function initLab(
  target: string,
  { reference, tests }: { reference?: string; tests?: string },
  notify: (notice: string) => void,
): Promise<Written[]> {
  if (statOf(join(target, ASSIGNMENT_FILE)))
    throw new GradeError(`${join(target, ASSIGNMENT_FILE)} is there already. Name a new folder, or edit that file.`);
  const solution = reference === undefined ? undefined : solutionAt(reference);
  const imported = tests === undefined ? testsIn(target) : await importTests(tests);
  const { left, copies = [], remarks = [], expectsSilence } = imported;
  const cases = imported.cases.flatMap((one) => {
    if (solution !== undefined || (one.stdout ?? one.matches) !== undefined) return [one];
    if (expectsSilence) return [{ ...one, stdout: '' }];
    left.push(
      `${tests}: the test ${one.name} is left out, as it has no expected output. Add --reference to have that worked out.`,
    );
    return [];
  });
  const text = Buffer.from(CASES_HEAD + (cases.length > 0 ? toYaml({ cases: cases.map(toFields) }) : CASES_TEMPLATE));
  if (text.length > MAX_FILE_BYTES)
    throw new GradeError(
      `These tests come to more than ${MAX_FILE_BYTES / MIB} MB, the limit of a case file. Leave out the largest.`,
    );
  if (cases.length === 0 && solution === undefined) throw new GradeError(left.join('\n'));

  const hasImported = cases.length > 0 && statOf(join(target, 'cases.yaml')) === undefined;
  const caseFile = writeOnce(join(target, 'cases.yaml'), text);
  const written = [
    writeOnce(
      join(target, ASSIGNMENT_FILE),
      Buffer.from(settingsFor(basename(resolve(target)), solution?.name, imported)),
    ),
    ...copies.map((path) => writeOnce(join(target, basename(path)), readFileSync(path))),
    ...(solution?.files ?? []).map(([name, path]) => writeOnce(join(target, name), readFileSync(path))),
    ...(solution ? [writeOnce(join(target, INPUTS_FILE), Buffer.from(INPUTS_TEMPLATE))] : []),
    hasImported ? { ...caseFile, action: `wrote ${count(cases.length, 'case')}` } : caseFile,
    ...writeSchemas(target),
  ];
  if (left.length > 0) notify(['Not carried over:', ...left].join('\n  '));
  for (const remark of remarks) notify(remark);
  if (hasImported) await checkImported(target, caseFile.path, solution !== undefined, notify);
  return written;
}

/** Its name in the lab's folder, and each of its files by its name there. */
function solutionAt(path: string): { name: string; files: [string, string][] } {
  const { folder, files, entry } = listTarget(path, plainRecipes());
  const home = statOf(path)?.isDirectory() ? basename(realpathSync(path)) : '';
  return { name: home || entry, files: files.map((file) => [join(home, file), join(folder, file)]) };
}

function testsIn(target: string): Imported {
  return statOf(target)?.isDirectory() ? pairsIn(target) : { cases: [], left: [] };
}

function settingsFor(name: string, reference: string | undefined, { rules, limits }: Imported): string {
  const { ignore, ...others } = rules ?? {};
  const inRules = toYaml({ reference, inputs: reference && INPUTS_FILE, ...others })
    .replace(/^\{\}\n/, '')
    .replace(/^(?=.)/gm, '  ');
  const forgiven = ignore ? `ignore: [${ignore.join(', ')}]` : '# ignore: [case, blank_lines, white_space, prompts]';
  return `# yaml-language-server: $schema=./assignment.schema.json
version: 1
${toYaml({ name })}
rules:
  engine: program
${inRules}  # Trailing space and line ends are forgiven. To forgive more:
  ${forgiven}
  # tolerance: 0.001

parts:
  - { id: 1, title: Output, marks: 10 }

# With several parts, each case stands alone, so a program that is wrong in all of them loses in all.
# If they are stages that build on each other, say so. A wrong message or a small mistake then costs only the first.
# stages: true

# What a case keeps when its output is right but it misuses memory.
memory_share: 0.5
${limits ? `\n${toYaml({ limits })}` : ''}`;
}

async function checkImported(
  target: string,
  path: string,
  hasReference: boolean,
  notify: (notice: string) => void,
): Promise<void> {
  try {
    if (hasReference) await completeFromReference(target, path, notify);
    await consultOn(loadSuite({ assignment: target }), { onNotice: notify });
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    throw new GradeError(
      `${error.message}\nThe assignment is written. When that is fixed, run: grade expect --write ${path}`,
    );
  }
}

/** A test with no expected output gets the reference's. A file of output holds no exit code, so it gets that too. */
async function completeFromReference(target: string, path: string, notify: (notice: string) => void): Promise<void> {
  for (const file of readCaseFiles(path)) {
    const expectations = await expectationsIn(file, loadAssignment(target), { onNotice: notify });
    const toStore = pairs(expectations, file.value.cases).flatMap(
      ([expectation, { stdout, matches, writes, stderr }]) => {
        const fresh = expectation.fields();
        // A test that says what it wants of files or of standard error has said all that it wants.
        const isSilent = writes === undefined && stderr === undefined;
        const fields = {
          stdout: stdout === undefined ? fresh.stdout : undefined,
          exit: fresh.exit,
          writes: isSilent ? fresh.writes : undefined,
        };
        const added = omitBy(fields, (value) => value === undefined);
        return matches === undefined ? [{ ...expectation, fields: () => added }] : [];
      },
    );
    storeExpectations(file, toStore);
  }
  const suite = loadSuite({ assignment: target });
  const differing = await referenceOf(suite.assignment)?.failedCases(suite.cases, await findHost(suite.assignment, {}));
  if (differing?.length)
    notify(
      `The reference disagrees with the expected output of ${someOf(differing)}. Students are marked from that output. See how with: grade expect --check ${path}`,
    );
}
