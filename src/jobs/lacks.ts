// What a program asked the machine for, and did not get. A mark that rests on that may be different once it is installed.
import { join } from 'node:path';
import { pythonImports } from '../build/imports.js';
import type { Program } from '../build/program.js';
import { readSourceText } from '../build/submission.js';
import type { Judgement } from '../judge/judge.js';
import { moduleNotFoundIn } from '../project/missing-libraries.js';

/** How gcc, clang, the linker and javac say it. */
const NOT_FOUND =
  /error: (\S+): No such file|error: '([^']+)' file not found|cannot find -l([\w+.-]+)|error: package (\S+) does not exist/g;

export function lacksOfBuild(log: string): string[] {
  return [...new Set([...log.matchAll(NOT_FOUND)].map((found) => found.slice(1).join('')))];
}

/** Only those that its source names. Any other name may have come from a hidden case. */
export function modulesNotFound({ decisions }: Judgement, { source, used = [], names }: Program): string[] {
  const errors = decisions.flatMap(({ attempt }) =>
    attempt.evidence.transcripts.flatMap(({ uncaught }) => uncaught ?? []),
  );
  const modules = new Set(errors.flatMap(({ name, detail }) => moduleNotFoundIn(name, detail) ?? []));
  if (source === undefined || modules.size === 0) return [];
  const texts = used.map((name) => readSourceText(join(source.folder, names?.get(name) ?? name)));
  return [...modules].filter((module) => texts.some((text) => pythonImports(text).has(module)));
}
