import { sum } from 'es-toolkit';
import type { BuildFailure } from '../build/compiler.js';
import type { Doubt, Finding, Result } from '../shapes/result.js';
import { oneLine, roundMark } from '../shared/text.js';
import type { Case, Suite } from '../suite/cases.js';
import { toPartResult } from './to-result.js';

export type Marked = Pick<
  Result,
  'memoryUnchecked' | 'parts' | 'cases' | 'findings' | 'notes' | 'methodNotes' | 'flags' | 'unseen'
> & { missingModules?: string[]; doubts?: Doubt[] };

export function unbuilt(suite: Suite, cases: readonly Case[], { log, errors, hint }: BuildFailure): Marked {
  const finding: Finding = {
    fault: 'build-failed',
    message: 'The program does not compile, so it could not be tested.',
    hint,
    explains: cases.length,
    log,
    locations: errors.map(({ file, line, inFunction = '', message }) => ({
      file,
      line,
      function: inFunction,
      message,
    })),
  };
  return { ...unrun(suite, cases, 'the program does not compile'), findings: [finding] };
}

/** No marks, as no case could be run. */
export function unrun({ assignment }: Suite, cases: readonly Case[], reason: string): Marked {
  const parts = assignment.parts.filter((part) => cases.some((testCase) => testCase.part === part));
  return {
    memoryUnchecked: false,
    parts: parts.map((part) => toPartResult({ part, score: 0, max: part.marks })),
    cases: parts.flatMap((part) => {
      const own = cases.filter((testCase) => testCase.part === part);
      const total = sum(own.map(({ weight }) => weight)) || 1;
      return own.map(({ name, weight, hidden }) => ({
        name: oneLine(name),
        part: oneLine(part.id),
        verdict: 'blocked' as const,
        rule: 'not-built' as const,
        weight,
        hidden,
        score: 0,
        max: roundMark((part.marks * weight) / total),
        message: `Not run: ${reason}.`,
      }));
    }),
    findings: [],
    notes: [],
  };
}
