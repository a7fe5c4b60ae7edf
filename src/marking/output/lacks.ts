// What a program asked the machine for, and did not get. A mark that rests on that may be different once it is installed.

import { join } from 'node:path';
import { uniq } from 'es-toolkit';
import type { Program } from '../../build/program.js';
import { readSourceText } from '../../build/submission.js';
import type { Judgement } from '../../judge/judge.js';
import { sourceLanguageOf } from '../../languages/index.js';
import type { Language } from '../../languages/language.js';

export function lacksOfBuild(log: string, language: Language | undefined): string[] {
  const found = language?.missingLibrary ? [...log.matchAll(language.missingLibrary)] : [];
  return uniq(found.map((groups) => groups.slice(1).join('')));
}

/** Only those that its source names. Any other name may have come from a hidden case. */
export function modulesNotFound({ decisions }: Judgement, { source, used = [], names }: Program): string[] {
  const libraries = sourceLanguageOf(source?.entry ?? '')?.errors?.libraries;
  const errors = decisions.flatMap(({ attempt }) =>
    attempt.evidence.transcripts.flatMap(({ uncaught }) => uncaught ?? []),
  );
  const modules = uniq(errors.flatMap(({ name, detail }) => libraries?.missingIn(name, detail) ?? []));
  if (source === undefined || modules.length === 0) return [];
  const texts = used.map((name) => readSourceText(join(source.folder, names?.get(name) ?? name)));
  return modules.filter((module) => texts.some((text) => libraries?.isImported(text, module)));
}
