import { uniq } from 'es-toolkit';
import { countsAreRight, disguiseChangesNothing, exampleFails, onePartPays } from './checks.mjs';
import { disguised } from './disguise.mjs';
import { isGradeCommand } from './workshop.mjs';

async function tryExamples(workshop, subject, { solution, result, folder }) {
  const broken = [];
  for (const command of uniq(result.findings.flatMap(({ example }) => example?.command ?? []))) {
    const run = await workshop.runExample(command, folder);
    const rightRun = isGradeCommand(command)
      ? undefined
      : await workshop.runExample(command, await workshop.handIn(subject, solution.source));
    broken.push(...exampleFails(command, run, rightRun));
  }
  return broken;
}

async function tryDisguise(workshop, subject, program) {
  const { solution, source, result } = program;
  const other = disguised(source, subject.language, solution.task);
  const marked = await workshop.mark(subject, solution, other);
  program.disguise = { source: other, result: marked?.result };
  if (marked?.result === undefined) return [`in disguise, ${marked?.error ?? 'it does not compile'}`];
  return disguiseChangesNothing(result, marked.result);
}

/** The checks that one marked program breaks. With `checks: 'lines'`, nothing more is run. */
export async function examine(workshop, subject, program, checks) {
  const { result, error, mistakes } = program;
  if (result === undefined) return [error];
  const isSingle = mistakes.length === 1;
  return [
    ...(isSingle && ['source', 'wording'].includes(subject.name) ? onePartPays(result) : []),
    ...countsAreRight(result),
    ...(checks === 'all' ? await tryExamples(workshop, subject, program) : []),
    ...(checks === 'all' && isSingle ? await tryDisguise(workshop, subject, program) : []),
  ];
}
