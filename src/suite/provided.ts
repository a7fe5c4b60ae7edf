// The teacher's files that go with a student's code.

import { readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isHeader } from '../languages/index.js';
import { decodeText, statOf } from '../shared/files.js';
import { includedFiles, withoutCommentsAndLiterals } from '../shared/source-text.js';
import type { ProgramRules } from './rules.js';

/** A body after a list of parameters, a value in braces, or a macro with parameters. It errs towards code. */
const CODE = /\)[^;{}]*\{|=\s*\{|^[ \t]*#[ \t]*define[ \t]+\w+\(/m;

/** The headers that the driver and the provided files include, and that are not listed themselves. */
export interface UnlistedHeaders {
  /** These only declare things. A student who has none of that name gets the teacher's. */
  declarations: string[];
  /** These hold code, which may be the answer. They stay with the teacher, and students write their own. */
  withCode: string[];
}

export function unlistedHeaders({ driver, provided = [] }: ProgramRules, folder: string): UnlistedHeaders {
  const isThere = (name: string): boolean => statOf(resolve(folder, name))?.isFile() === true;
  const textOf = (name: string): string => decodeText(readFileSync(resolve(folder, name)));
  const listed = [...(driver === undefined ? [] : [driver]), ...provided];
  const isListed = (header: string): boolean => listed.some((file) => basename(file) === basename(header));
  const files = new Set(listed.filter(isThere));
  const headers: UnlistedHeaders = { declarations: [], withCode: [] };
  for (const file of files) {
    const included = includedFiles(textOf(file)).filter((name) => isHeader(name) && !name.includes('/'));
    for (const header of included.map((name) => join(dirname(file), name))) {
      if (!isThere(header) || isListed(header) || files.has(header) || headers.withCode.includes(header)) continue;
      const holdsCode = CODE.test(withoutCommentsAndLiterals(textOf(header)));
      headers[holdsCode ? 'withCode' : 'declarations'].push(header);
      if (!holdsCode) files.add(header);
    }
  }
  return headers;
}
