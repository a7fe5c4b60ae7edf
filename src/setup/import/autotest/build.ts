// The teacher's code that a test's compiler_args build with the student's.

import { basename, join } from 'node:path';
import { readSource } from '../../../build/submission.js';
import { grammarOf, isHeader } from '../../../languages/index.js';
import { loadParser } from '../../../source/parser.js';
import { childOf, descendants, type Syntax } from '../../../source/syntax.js';
import { isCompiled, readCompilation, stemOf, withoutDotSlash } from '../compiler-words.js';
import { LeftOut } from '../left-out.js';
import type { TestFolder } from './folder.js';
import type { Settings } from './settings.js';

export interface Support {
  driver?: string;
  provided: string[];
  /** The names by which a command can start what is built. */
  outputs: string[];
}

/** A driver is built in the same way here: the student's own main is renamed. */
const RENAMES_MAIN = /^-Dmain=\w+$/;

export async function supportOf(settings: Settings, folder: TestFolder): Promise<Support> {
  const leftOut = (why: string, name = 'compiler_args'): LeftOut => new LeftOut(why, settings.lineOf(name));
  const wordsOf = (name: string): string[] => settings.words(name).flatMap((word) => word.match(/[^\s:]+/g) ?? []);
  const { sources, output, unknown } = readCompilation([...wordsOf('compilers'), ...wordsOf('compiler_args')]);

  const { own, drivers } = await teachersCode(sources, folder, leftOut);
  const [driver, rival] = drivers;
  if (rival !== undefined) throw leftOut(`both ${driver} and ${rival} have a main, and a lab has one driver.`);
  const [flag] = unknown.filter((word) => driver === undefined || !RENAMES_MAIN.test(word));
  if (flag !== undefined)
    throw leftOut(
      `building with ${flag} could change a verdict. Remove it and import again, then give the lab "builds" if need be.`,
      wordsOf('compilers').includes(flag) ? 'compilers' : 'compiler_args',
    );
  const outputs = [output, driver && stemOf(driver)].flatMap((name) => name ?? []);
  return { driver, provided: [...own].filter((file) => file !== driver), outputs };
}

/** The teacher's sources with the headers that they include, and those of them that have a main. */
async function teachersCode(
  sources: readonly string[],
  folder: TestFolder,
  leftOut: (why: string) => LeftOut,
): Promise<{ own: Set<string>; drivers: string[] }> {
  const own = new Set(sources.filter((file) => !folder.isStudents(file)));
  const drivers: string[] = [];
  for (const file of own) {
    if (basename(file) !== file || !folder.has(file))
      throw leftOut(`its build needs ${file}, which is neither in "files" nor beside the tests. Put it there.`);
    const nodes = await nodesIn(join(folder.path, file), sources);
    if (isCompiled(file) && nodes.some(isMain)) drivers.push(file);
    for (const included of nodes.flatMap(includedBy).filter((name) => !folder.isStudents(name) && folder.has(name))) {
      if (!isHeader(included)) throw leftOut(`${file} includes ${included}, which is no header. Make them one file.`);
      own.add(included);
    }
  }
  return { own, drivers };
}

async function nodesIn(path: string, beside: readonly string[]): Promise<readonly Syntax[]> {
  const grammar = grammarOf(path, beside);
  const root = grammar && (await loadParser(grammar))(readSource(path));
  return root === undefined ? [] : descendants(root);
}

function isMain(node: Syntax): boolean {
  if (node.type === 'method_declaration') return childOf(node, 'name')?.text === 'main';
  return node.type === 'function_definition' && childOf(childOf(node, 'declarator'), 'declarator')?.text === 'main';
}

function includedBy(node: Syntax): string[] {
  const path = node.type === 'preproc_include' ? childOf(node, 'path') : undefined;
  return path?.type === 'string_literal' ? [withoutDotSlash(path.text.slice(1, -1))] : [];
}
