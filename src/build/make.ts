import { chmodSync, lstatSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isHeader, sourceLanguageOf } from '../languages/index.js';
import { WORK_FOLDER } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import { findTool, type Tool } from '../run/interpreters.js';
import { firstInstalled, which } from '../run/tools.js';
import { GradeError } from '../shared/errors.js';
import { decodeText, isInside } from '../shared/files.js';
import { shellQuote } from '../shared/text.js';
import { RECOVER_FLAG, SANITIZE_FLAGS, UNSET_LOCALS_FLAG } from './checkers.js';
import { type BuildFailure, type Built, describeFailure, runCompiler, succeeded } from './compiler.js';
import { NATIVE_COMPILERS } from './recipe-tools.js';
import { readOurFile, type Source, withOurSpelling } from './stage.js';
import { isElf, stage, writeOpenFile } from './submission.js';

const MAKEFILE = /^(GNUmakefile|makefile)$/i;
const WRAPPERS = 'grade-compilers';

/** Runs the student's Makefile. The compilers that it finds add our memory checks to its own flags. */
export async function make(source: Source, target: string, host: Host, recovers: boolean): Promise<Built> {
  const tool = await findTool('make');
  if (tool === undefined)
    throw new GradeError(`Building ${source.entry} needs make, which is not installed. Install it.`);
  const makefile = findMakefile(source);
  const root = dirname(makefile ?? source.entry);
  const names = stageProject(source, root, target);
  const built = { names, entry: relative(root, source.entry), used: [...names.keys()].filter(isSource) };
  if (makefile === undefined)
    return {
      ...built,
      failure: failure(
        'There is no Makefile.',
        'This lab is built with your Makefile. Put it beside your source files.',
      ),
    };

  const mounts = await addWrappers(join(target, WRAPPERS), recovers);
  const args = ['-f', basename(makefile), ...source.recipe.command.slice(1)];
  const wrappers = join(host.sandbox === undefined ? target : WORK_FOLDER, WRAPPERS);
  let outcome = await runCompiler({ ...tool, mounts: [...tool.mounts, ...mounts] }, args, target, host, [wrappers]);
  // The Makefile's own flags, such as -static, may not go with ours.
  if (!succeeded(outcome) && /asan|saniti|trivial-auto/i.test(outcome.stderr))
    outcome = await runCompiler(tool, ['--always-make', ...args], target, host);
  if (!succeeded(outcome))
    return { ...built, failure: describeFailure(outcome, names, sourceLanguageOf(source.entry), []) };
  const program = /^\{folder\}\/(.*)/.exec(source.recipe.run[0] ?? '')?.[1];
  if (program === undefined || isOrdinaryFile(target, program)) return built;
  return {
    ...built,
    failure: failure(
      `make did not make a program called ${program}.`,
      `The first rule of your Makefile must make ${program}.`,
    ),
  };
}

/** The nearest one above the entry. */
function findMakefile({ files, entry }: Source): string | undefined {
  const above = files.filter((file) => MAKEFILE.test(basename(file)) && isInside(entry, dirname(file)));
  return above.sort((left, right) => right.length - left.length)[0];
}

/** What was built on the student's own machine is left out, so that it cannot pass for what the source makes. */
function stageProject({ folder, files, recipe }: Source, root: string, target: string): Map<string, string> {
  const inside = files.filter((file) => isInside(file, root)).map((file) => relative(root, file));
  const isBuilt = (name: string): boolean =>
    /\.[oad]$/.test(name) || isElf(join(folder, root, name)) || recipe.run.includes(`{folder}/${name}`);
  stage(
    join(folder, root),
    inside.filter((name) => !isBuilt(name)),
    target,
  );
  const texts = inside.filter((name) => isSource(name) || MAKEFILE.test(basename(name)));
  const given = recipe.always_add.map((path) => basename(path));
  for (const name of texts) {
    const text = decodeText(readFileSync(join(target, name)));
    // Our files go beside the Makefile, which may itself say where the other folders find them.
    writeOpenFile(join(target, name), Buffer.from(dirname(name) === '.' ? withOurSpelling(text, given) : text));
  }
  for (const name of inside) {
    mkdirSync(join(target, dirname(name)), { recursive: true });
    for (let parent = dirname(name); parent !== '.'; parent = dirname(parent)) chmodSync(join(target, parent), 0o777);
  }
  const ours = [...recipe.always_add, ...recipe.add_if_missing.filter((path) => !inside.includes(basename(path)))];
  for (const path of ours) writeOpenFile(join(target, basename(path)), Buffer.from(readOurFile(path), 'latin1'));
  chmodSync(target, 0o777);
  return new Map(
    texts.filter((name) => !ours.some((path) => basename(path) === name)).map((name) => [name, join(root, name)]),
  );
}

async function addWrappers(folder: string, recovers: boolean): Promise<Tool['mounts']> {
  // Code that is copied into its caller would be blamed on the caller's line.
  const flags = [
    '-g',
    '-fno-inline',
    ...SANITIZE_FLAGS,
    ...NATIVE_COMPILERS.flatMap(({ sanitizeFlags }) => sanitizeFlags),
    UNSET_LOCALS_FLAG,
    ...(recovers ? [RECOVER_FLAG] : []),
  ];
  const mounts: Tool['mounts'] = [];
  for (const [name, kind] of NATIVE_COMPILERS.flatMap((one) => one.names.map((own) => [own, one] as const))) {
    // Another compiler does as well where the one that is named is not installed.
    const path = which(name) ?? firstInstalled(kind.names);
    const compiler = path === undefined ? undefined : await findTool(path);
    if (compiler === undefined) continue;
    // clang warns of a flag that a step does not use, and the Makefile may make warnings errors.
    const quiet = compiler.path.includes('clang') ? ['-Qunused-arguments'] : [];
    writeOpenFile(
      join(folder, name),
      Buffer.from(`#!/bin/sh\nexec ${shellQuote(compiler.path)} "$@" ${[...flags, ...quiet].join(' ')}\n`),
    );
    chmodSync(join(folder, name), 0o755);
    mounts.push(...compiler.mounts);
  }
  return mounts;
}

/** A Makefile can leave a link or a pipe, which must not be read from outside the sandbox. */
function isOrdinaryFile(folder: string, path: string): boolean {
  const names = path.split('/');
  return names.every((_, index) => {
    const stats = lstatSync(join(folder, ...names.slice(0, index + 1)), { throwIfNoEntry: false });
    return index === names.length - 1 ? stats?.isFile() : stats?.isDirectory();
  });
}

function isSource(name: string): boolean {
  return isHeader(name) || sourceLanguageOf(name)?.compiler !== undefined;
}

function failure(log: string, hint: string): BuildFailure {
  return { log, hint, errors: [] };
}
