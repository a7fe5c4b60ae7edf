import { readFileSync, realpathSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { listFiles } from '../build/submission.js';
import { listTarget } from '../build/target.js';
import { expectationsIn } from '../jobs/expect.js';
import { GradeError } from '../shared/errors.js';
import { MIB, readTextFile, statOf } from '../shared/files.js';
import { count, someOf } from '../shared/text.js';
import { ASSIGNMENT_FILE, loadAssignment } from '../suite/assignment.js';
import { readCaseFiles } from '../suite/cases.js';
import { DEFAULT_BUILDS } from '../suite/default-builds.js';
import { storeExpectations } from '../suite/write-cases.js';
import { toYaml } from '../suite/yaml-edits.js';
import { writeSchemas } from './init.js';
import { type Written, writeOnce } from './written.js';

const CASES_HEAD = '# yaml-language-server: $schema=./cases.schema.json\npart: 1\n';
const FIRST_CASE = `cases:
  # Change this one and add more. Then store what the reference prints with: grade expect --write cases.yaml
  - name: no input
    args: []
    stdin: ""
`;

/** Makes an assignment round a teacher's program. `examples` is a folder of NAME.in and NAME.out files. */
export async function initFromReference(
  target: string,
  reference: string,
  examples: string | undefined,
  notify: (notice: string) => void,
): Promise<Written[]> {
  if (statOf(join(target, ASSIGNMENT_FILE)))
    throw new GradeError(`${join(target, ASSIGNMENT_FILE)} is there already. Name a new folder, or edit that file.`);
  const recipes = DEFAULT_BUILDS.map((build) => ({ ...build, functions: [] }));
  const { folder, files, entry } = listTarget(reference, recipes, {
    sandbox: undefined,
    jobs: 1,
    hidden: [],
    shown: [],
  });
  const cases = readExamples(examples ?? target, examples !== undefined);
  const home = statOf(reference)?.isDirectory() ? basename(realpathSync(reference)) : '';
  const name = basename(resolve(target));
  const settings = `# yaml-language-server: $schema=./assignment.schema.json
version: 1
${toYaml({ name })}
rules:
  engine: program
  ${toYaml({ reference: home || entry })}  # Trailing space and line ends are forgiven. To forgive more:
  # ignore: [case, blank_lines, white_space]
  # tolerance: 0.001

parts:
  - { id: 1, title: Output, marks: 10 }

# What a case keeps when its output is right but it misuses memory.
memory_share: 0.5
`;
  const caseFile = writeOnce(
    join(target, 'cases.yaml'),
    Buffer.from(CASES_HEAD + (cases.length > 0 ? toYaml({ cases }) : FIRST_CASE)),
  );
  const written = [
    writeOnce(join(target, ASSIGNMENT_FILE), Buffer.from(settings)),
    ...files.map((file) => writeOnce(join(target, home, file), readFileSync(join(folder, file)))),
    cases.length > 0 && caseFile.action === 'wrote'
      ? { ...caseFile, action: `wrote ${count(cases.length, 'case')}` }
      : caseFile,
    ...writeSchemas(target),
  ];
  if (cases.length > 0 && caseFile.action === 'wrote') await checkExamples(target, caseFile.path, notify);
  return written;
}

function readExamples(folder: string, isNeeded: boolean): { name: string; stdin: string; stdout?: string }[] {
  const inputs = statOf(folder)?.isDirectory()
    ? listFiles(folder).filter((file) => extname(file).toLowerCase() === '.in')
    : [];
  if (inputs.length === 0 && isNeeded)
    throw new GradeError(
      `${folder} is no folder of .in files. Give one that holds NAME.in and NAME.out for each case.`,
    );
  const read = (file: string): string => readTextFile(join(folder, file), MIB).text;
  return inputs.sort(new Intl.Collator('en', { numeric: true }).compare).map((input) => {
    const name = input.slice(0, -'.in'.length);
    const output = ['.out', '.OUT', '.ans'].map((ending) => name + ending).find((file) => statOf(join(folder, file)));
    return { name, stdin: read(input), stdout: output && read(output) };
  });
}

/** The .out files hold no exit code, and may not be what this reference prints. */
async function checkExamples(target: string, path: string, notify: (notice: string) => void): Promise<void> {
  for (const file of readCaseFiles(path)) {
    const expectations = await expectationsIn(file, loadAssignment(target), { onNotice: notify }).catch((error) => {
      if (!(error instanceof GradeError)) throw error;
      throw new GradeError(
        `${error.message}\nThe assignment is written. When that is fixed, run: grade expect --write ${path}`,
      );
    });
    const bare = (text: unknown): string =>
      String(text)
        .replace(/[ \t\r]+$/gm, '')
        .trimEnd();
    const differing = expectations.filter(({ fields }, index) => {
      const given = file.value.cases[index]?.stdout;
      return given !== undefined && bare(given) !== bare(fields().stdout);
    });
    storeExpectations(
      file,
      expectations.filter((one) => !differing.includes(one)),
    );
    if (differing.length > 0)
      notify(
        `The reference disagrees with the .out files of ${someOf(differing.map(({ caseName }) => caseName))}. Students are marked from those files. See how with: grade expect --check ${path}`,
      );
  }
}
