import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { memoize } from 'es-toolkit';
import { execa } from 'execa';
import { expect, inject } from 'vitest';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli.cjs');
export const PROGRAMS = join(ROOT, 'test/programs');
export const KIT = join(ROOT, 'cases/0x800/kit');

/** Each test file has its own, as grade takes the labs that lie side by side for one course. */
const scratchOf = memoize((_testFile) => {
  const path = mkdtempSync(inject('scratchPrefix'));
  chmodSync(path, 0o755);
  return path;
});
let folders = 0;

/** A new folder that holds these files. Programs and scripts are made executable. */
export function folder(files = {}) {
  const path = join(scratchOf(expect.getState().testPath), String(folders++));
  mkdirSync(path);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    const isProgram = /^(#!|.ELF)/.test(content.slice(0, 4).toString());
    writeFileSync(join(path, name), content, { mode: isProgram ? 0o755 : 0o644 });
  }
  return path;
}

export function file(name, content) {
  return join(folder({ [name]: content }), name);
}

export const handIn = (source) => file('0x800.c', source);

export const read = (...path) => readFileSync(join(...path), 'utf8');

export function run(args, options = {}) {
  // Loading extra certificates slows every start of Node, and the grader makes no connection.
  const env = { GITHUB_ACTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined, ...options.env };
  return execa(process.execPath, [CLI, ...args], { reject: false, stripFinalNewline: false, ...options, env });
}

export async function runJson(args, options) {
  const { stdout, stderr } = await run(['--format', 'json', ...args], options);
  if (stdout === '') throw new Error(stderr);
  return JSON.parse(stdout);
}

/** A program in test/programs/0x800, as the one file that a student would hand in. */
export function sourceOf(name) {
  return read(PROGRAMS, '0x800', name).replace('#include "base.inc"', () => read(PROGRAMS, '0x800/base.inc'));
}

/** The right program, with some of its functions replaced. */
export function replacing(names, code) {
  const defines = names.map((name) => `#define OWN_${name}\n`).join('');
  return `${defines}${read(PROGRAMS, '0x800/base.inc')}\n${code}\n`;
}

export function edited(text, from, to) {
  if (!text.includes(from)) throw new Error(`There is no "${from}" to replace.`);
  return text.replace(from, () => to);
}

export const lineOf = (source, text) => source.split('\n').findIndex((line) => line.includes(text)) + 1;

const BEGINNERS = join(PROGRAMS, '0x800/beginners');
const STOPS_BY_ITSELF =
  'unsigned alarm(unsigned);\n__attribute__((constructor)) static void stop(void) { alarm(40); }\n';

/** Edits of right solutions in beginners' styles, each with the parts that it should lose marks in. */
export const beginnerRows = ['slips.jsonl', 'more-slips.jsonl', 'class.jsonl'].flatMap((name) =>
  read(BEGINNERS, name)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

/** A solution with the edits of these rows, which must share it. `name.1` is a row's second edit alone. */
export function beginner(...names) {
  const chosen = names.map((name) => {
    const [rowName, index] = name.split('.');
    const { base, edits } = beginnerRows.find((row) => row.name === rowName);
    return { base, edits: index === undefined ? edits : [edits[index]] };
  });
  const solution = read(BEGINNERS, chosen[0]?.base ?? 'a.c');
  return (
    chosen.flatMap(({ edits }) => edits).reduce((text, [from, to]) => edited(text, from, to), solution) +
    STOPS_BY_ITSELF
  );
}

export function compile(source, ...flags) {
  const path = file('program.c', source);
  execFileSync('cc', ['-w', '-o', path.slice(0, -2), path, ...flags]);
  return path.slice(0, -2);
}

export function compileWithKit(source, ...flags) {
  return compile(source, '-I', KIT, '-DGRADE_TEXT_ONLY', join(KIT, 'support.c'), '-lm', ...flags);
}

/** The executable of a program in test/programs/0x800/faulty. */
export const compileFaulty = (name) => compileWithKit(sourceOf(`faulty/${name}.c`));

const HEADERS = ['stdio', 'stdlib', 'string', 'unistd', 'signal', 'fcntl', 'time'];

/** A C program whose main has this body. */
export function cProgram(body) {
  return compile(
    `${HEADERS.map((name) => `#include <${name}.h>\n`).join('')}int main(int argc, char **argv) { ${body} }`,
  );
}

/** One case that a program passes by printing its argument twice. */
export const ECHO_CASE = 'part: 1\ncases:\n  - { name: echo, populate: "1200000000000000" }\n';
export const ECHO = 'printf("%s\\n%s\\n", argv[1], argv[1]); fflush(stdout);';

/** A file of so many cases like that one. */
export const manyCases = (count) =>
  file(
    'cases.yaml',
    `part: 1\ncases:\n${Array.from({ length: count }, (_, n) => `  - { name: c${n}, populate: "1200000000000000" }\n`).join('')}`,
  );

export const SMALL_SUITE = `cases:
  - { name: starts, part: 0 }
  - { name: populates, part: 1, populate: "1200000000000000" }
  - { name: merges, part: 2, populate: "1100000000000000", keys: a }
  - { name: merges once, part: 2, populate: "1120000000000000", keys: a }
  - { name: restarts, part: 3, populate: "0100000000000000", keys: ary }
  - { name: undoes, part: 4, populate: "0100000000000000", keys: au }
`;

export const lostParts = (result) => result.parts.filter(({ score, max }) => score < max).map(({ id }) => id);
export const verdicts = (result) => result.cases.map(({ verdict }) => verdict);
export const faults = (result) => result.findings.map(({ fault }) => fault);

/** What the first lines of a test program say that it should get. */
export function declared(text) {
  const list = (name) => new RegExp(`${name}: (.*)`).exec(text)[1].split(', ');
  return { faults: list('fault'), loses: list('loses') };
}

export function marksOf(out) {
  return Object.fromEntries(parse(read(out, 'marks.csv'), { columns: true }).map((row) => [row.student, row]));
}

export const column = (marks, name) =>
  Object.fromEntries(Object.entries(marks).map(([student, row]) => [student, row[name]]));

/** The processes whose command line holds this text. */
export function processesWith(text) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && read('/proc', pid, 'cmdline').includes(text);
    } catch {
      return false;
    }
  });
}
