import { randomInt } from 'node:crypto';
import { fuzz } from '../jobs/fuzz.js';
import { generatorOf, oracleOf, referenceOf } from '../oracle/index.js';
import { inertInLog } from '../report/github.js';
import { toJson } from '../report/json.js';
import { findingLines } from '../report/plain.js';
import { count } from '../shared/text.js';
import { loadAssignment } from '../suite/assignment.js';
import { caseFilesIn, loadSuite } from '../suite/cases.js';
import { appendCase } from '../suite/write-cases.js';
import { toHostOptions } from './host-options.js';
import type { RunFlags } from './options.js';
import { withProgress } from './progress.js';
import { EXIT, notify, print, stdoutColours } from './terminal.js';

interface FuzzFlags extends RunFlags {
  seed?: number;
  runs?: number;
  save?: string;
  format?: 'text' | 'json';
}

export async function fuzzCommand(target: string | string[], flags: FuzzFlags): Promise<void> {
  const bare = loadAssignment(flags.assignment);
  generatorOf(bare);
  const isProgram = referenceOf(bare) !== undefined;
  const noun = isProgram ? 'input' : 'game';
  // The cases say which part a function belongs to.
  const suite = isProgram && caseFilesIn(bare.folder).length > 0 ? loadSuite(flags) : { assignment: bare, cases: [] };
  const { assignment } = suite;
  const seed = flags.seed ?? randomInt(1, 1000000);
  const { runs, found } = await withProgress(`${noun}s`, ({ update }) =>
    fuzz(target, assignment, {
      ...toHostOptions(flags),
      cases: suite.cases,
      seed,
      runs: flags.runs,
      onProgress: update,
    }),
  );
  process.exitCode = found ? EXIT.marksLost : EXIT.done;
  if (flags.format === 'json') {
    print(toJson({ version: 1, assignment: assignment.name, seed, runs, findings: found ? [found.finding] : [] }));
  } else if (found === undefined) {
    print(`No mistake found in ${count(runs, noun)} with seed ${seed}.\n`);
  } else {
    const lines = findingLines(
      found.finding,
      { display: oracleOf(assignment).explainer.display, sources: found.sources },
      stdoutColours(),
    );
    print(
      inertInLog(
        `${lines.join('\n')}\n\nFound in ${noun} ${runs} with seed ${seed}. To repeat the search, add: --seed ${seed}\n`,
      ),
    );
  }
  if (found === undefined || flags.save === undefined) return;
  appendCase(flags.save, assignment, {
    name: `${found.finding.fault ?? 'a mistake'} found with seed ${seed}`,
    part: found.part,
    scenario: found.scenario,
  });
  notify(`Saved as a case in ${flags.save}. Run it with --cases.`);
}
