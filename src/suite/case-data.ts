// Reads a case file, with the data that its cases take from other files.

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { isEqual, mapValues, memoize, sumBy } from 'es-toolkit';
import { GradeError } from '../shared/errors.js';
import { MIB, statOf } from '../shared/files.js';
import { oneLine } from '../shared/text.js';
import type { CaseFile, DataFile, StoredCase } from './case-schema.js';
import { caseFileSchema } from './case-schema.js';
import type { DataSource } from './fields.js';
import type { YamlFile } from './yaml.js';
import { readYaml } from './yaml.js';

export const MOST_DATA_BYTES: number = 64 * MIB;

export function readCaseFile(path: string): YamlFile<CaseFile> {
  const file = readYaml(path, caseFileSchema);
  const bytesIn = memoize((dataPath: string) => readFileSync(dataPath, 'latin1'));
  const cases = file.value.cases.map((typed, index): StoredCase => {
    const data: DataFile[] = [];
    const read = (value: string | DataSource, field: readonly string[]): string => {
      if (typeof value === 'string') return value;
      const found = findData(value, dirname(path), () => file.locate(['cases', index, ...field, 'from']));
      data.push({ ...found, field, bytes: bytesIn(found.path) });
      return bytesIn(found.path);
    };
    const stored = { ...typed };
    for (const field of ['stdin', 'stdout', 'stderr'] as const)
      if (typed[field] !== undefined) stored[field] = read(typed[field], [field]);
    for (const field of ['files', 'writes'] as const)
      if (typed[field] !== undefined) stored[field] = mapValues(typed[field], (one, name) => read(one, [field, name]));
    return { ...(stored as StoredCase), ...(data.length > 0 && { data }) };
  });
  return { ...file, value: { ...file.value, cases } };
}

function findData(
  { from, executable }: DataSource,
  folder: string,
  place: () => string,
): Omit<DataFile, 'field' | 'bytes'> {
  const path = resolve(folder, from);
  const stats = statOf(path);
  if (!stats?.isFile())
    throw new GradeError(
      `${place()}: there is no file ${oneLine(from)}. Give its path from the folder of the case file.`,
    );
  if (stats.size > MOST_DATA_BYTES)
    throw new GradeError(
      `${place()}: ${oneLine(from)} is over the limit of ${MOST_DATA_BYTES / MIB} MB. Use a smaller file.`,
    );
  return { path, isExecutable: executable ?? (stats.mode & 0o100) !== 0 };
}

/** How much of its program's folder is taken by files that it has from elsewhere. No limit counts those. */
export function dataBytesIn({ data = [] }: Pick<StoredCase, 'data'>, field: 'files' | 'writes'): number {
  return sumBy(data, (one) => (one.field[0] === field ? one.bytes.length : 0));
}

export function dataAt(data: readonly DataFile[] | undefined, ...field: string[]): DataFile | undefined {
  return data?.find((one) => isEqual(one.field, field));
}
