import { uniqBy } from 'es-toolkit';
import { editFile } from '../shared/edits.js';
import { statOf, writeAtomically } from '../shared/files.js';
import { type Assignment, optionFor } from './assignment.js';
import { readCaseFile } from './case-data.js';
import type { Expectation } from './case-form.js';
import { caseFormOf } from './case-forms.js';
import type { CaseFile } from './case-schema.js';
import type { Answer, Scenario } from './scenario.js';
import { MAX_FILE_BYTES, type YamlFile } from './yaml.js';
import { appendItem, setFields, toYaml } from './yaml-edits.js';

export interface NewCase {
  name: string;
  part: string;
  scenario: Scenario;
  weight?: number;
  hidden?: boolean;
  hint?: string;
  check?: string;
  repeat?: number;
  /** What the reference does, for a case that must do without it. */
  answers?: readonly Answer[];
}

export function storeExpectations(file: YamlFile<CaseFile>, expectations: readonly Expectation[]): void {
  for (const { path, bytes } of expectations.flatMap(({ dataFiles = [] }) => dataFiles))
    writeAtomically(path, Buffer.from(bytes, 'latin1'));
  const edits = expectations.flatMap(({ at, fields }) => setFields(file, at, fields()));
  // Aliases can name one run twice.
  editFile(
    file.path,
    file.source,
    uniqBy(edits, (edit) => JSON.stringify(edit)),
    MAX_FILE_BYTES,
  );
}

/** `head` is the file's own fields. With no `assignment` among them, it belongs to the one beside it. */
export function formatCases(
  assignment: Assignment,
  cases: readonly NewCase[],
  head: { assignment?: string; part?: string } = { assignment: optionFor(assignment) },
): string {
  const stored = cases.map((one) => ({
    ...toStored(assignment, one),
    ...(head.part !== undefined && { part: undefined }),
  }));
  return toYaml({ ...head, cases: stored });
}

/** Adds a case to a file, which is created if need be. A name that is taken gets a number. */
export function appendCase(
  path: string,
  assignment: Assignment,
  newCase: NewCase,
  head?: { assignment?: string },
): void {
  if (!statOf(path)?.size) {
    writeAtomically(path, formatCases(assignment, [newCase], head));
    return;
  }
  const file = readCaseFile(path);
  const taken = new Set(file.value.cases.map(({ name }) => name));
  const name = unusedName(newCase.name, taken);
  editFile(
    path,
    file.source,
    [appendItem(file, ['cases'], toStored(assignment, { ...newCase, name }))],
    MAX_FILE_BYTES,
  );
}

export function unusedName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}

function toStored(
  assignment: Assignment,
  { name, part, scenario, answers, weight = 1, hidden, hint, check, repeat = 1 }: NewCase,
): object {
  const unlessOne = (amount: number): string | undefined => (amount === 1 ? undefined : String(amount));
  const extras = {
    weight: unlessOne(weight),
    hidden: hidden ? 'true' : undefined,
    hint,
    check,
    repeat: unlessOne(repeat),
  };
  return { name, part, ...caseFormOf(assignment).write(scenario, answers), ...extras };
}
