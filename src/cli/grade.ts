import { setImmediate } from 'node:timers/promises';
import { gradeSuite } from '../jobs/grade.js';
import type { Result } from '../result.js';
import { findSandbox } from '../run/sandbox.js';
import { expectFewFiles } from '../source/parse.js';
import { loadSuite, type Suite } from '../suite/cases.js';
import { toHostOptions } from './host-options.js';
import type { RunFlags } from './options.js';
import { chooseOutputs, writeFailure, writeResult } from './outputs.js';
import { type OwnCaseFlags, ownCaseSuites } from './own-case.js';
import { withProgress } from './progress.js';
import { EXIT, notify } from './terminal.js';

interface GradeFlags extends RunFlags, OwnCaseFlags {
  format?: string[];
  output?: string[];
  verbose?: boolean;
  minScore?: number;
  exact?: boolean;
  showHidden?: boolean;
}

export async function gradeCommand(target: string | string[], flags: GradeFlags): Promise<void> {
  expectFewFiles();
  const outputs = chooseOutputs(flags.format ?? [], flags.output ?? []);
  // The probe runs while the cases are read.
  if (flags.sandbox) await Promise.race([findSandbox(), setImmediate()]);
  let result: Result;
  try {
    const isOwnCase = [flags.keys, flags.populate, flags.seed, flags.size].some((value) => value !== undefined);
    const [suite, ...others] = isOwnCase ? ownCaseSuites(flags) : [loadSuite(flags)];
    for (const notice of suite.notices) notify(notice);
    const { exact, showHidden, part: parts } = flags;
    const options = { ...toHostOptions(flags), parts, exact, showHidden };
    const mark = (one: Suite): Promise<Result> =>
      withProgress('cases', ({ update, forecast }) =>
        gradeSuite(target, one, { ...options, onProgress: update, onForecast: forecast }),
      );
    result = await mark(suite);
    // A part overlooks other parts' slips, with a note. Whoever makes up a case wants to see those too.
    for (const other of others) {
      if (result.score < result.max || result.methodNotes === undefined) break;
      const again = await mark(other);
      if (again.score < again.max) result = again;
    }
  } catch (error) {
    writeFailure(error, outputs);
    throw error;
  }
  process.exitCode = result.score >= (flags.minScore ?? result.max) ? EXIT.done : EXIT.marksLost;
  writeResult(result, outputs, flags.verbose ?? false);
}
