import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from 'es-toolkit';
import type { MarkOptions } from '../marking/marker.js';
import { classroom50Refusal, toClassroom50 } from '../report/classroom50.js';
import { toMarkdown } from '../report/markdown.js';
import type { Result } from '../shapes/result.js';
import { SubmissionError } from '../shared/errors.js';
import { writeAtomically } from '../shared/files.js';
import { oneLine } from '../shared/text.js';
import { loadSuite, type SuiteOptions } from '../suite/cases.js';
import { markFolder } from './mark-submission.js';

/** A GitHub release takes 125,000 characters. */
const LONGEST_BODY = 120000;

/** Marks a student's checkout as Classroom 50 asks. It throws, and leaves no result, only if the grader itself fails. */
export async function runClassroom50(
  checkout: string,
  options: SuiteOptions & MarkOptions,
): Promise<Result | undefined> {
  const [results, body] = [join(checkout, 'result.json'), join(checkout, 'release-body.md')];
  // A student can commit files of these names.
  for (const path of [results, body]) rmSync(path, { force: true, recursive: true });
  const suite = loadSuite(options);
  const concerns: string[] = [];
  try {
    const result = await markFolder(suite, checkout, options, concerns);
    writeAtomically(body, toMarkdown(result).slice(0, LONGEST_BODY));
    writeAtomically(results, toClassroom50(result, process.env));
    return result;
  } catch (error) {
    if (!(error instanceof SubmissionError)) throw error;
    const reason = oneLine(`Your work could not be marked: ${[error.message, ...concerns].join('; ')}`);
    writeAtomically(
      results,
      classroom50Refusal(reason, sum(suite.assignment.parts.map(({ marks }) => marks)), process.env),
    );
    return undefined;
  }
}
