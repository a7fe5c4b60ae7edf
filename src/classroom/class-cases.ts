import { join } from 'node:path';
import { maxBy } from 'es-toolkit';
import { glibcRandom } from '../../reference/random.js';
import { consultOn } from '../jobs/expect.js';
import { partOf } from '../jobs/faults/parts-of-inputs.js';
import { idOf } from '../marking/output/unseen.js';
import { generatorOf, oracleOf } from '../oracle/index.js';
import { GradeError } from '../shared/errors.js';
import type { Part } from '../suite/assignment.js';
import type { Suite } from '../suite/cases.js';
import type { Scenario } from '../suite/scenario.js';
import { appendCase, unusedName } from '../suite/write-cases.js';
import { loadClass } from './stored-class.js';

const CLASS_CASES = 'from-class.yaml';

/** Adds the fewest cases that catch every student who has full marks, and fails on an unseen input. */
export async function addClassCases(
  suite: Suite,
  out: string,
): Promise<{ path: string; cases: number; students: number }> {
  const { assignment, cases } = suite;
  generatorOf(assignment);
  const oracle = oracleOf(assignment);
  if (oracle.unseen === undefined)
    throw new GradeError(
      `--from is for an assignment with a teacher's own program, and ${assignment.name} is a game. Leave it out.`,
    );
  const { tally } = loadClass(out);
  await consultOn(suite, {});
  const known = new Set(cases.map(({ scenario }) => idOf(oracle, scenario)));
  let open = tally.students
    .map(({ failedUnseen }) => failedUnseen)
    .filter((failed) => failed.length > 0 && !failed.some((id) => known.has(id)));
  const students = open.length;
  const inputs = oracle.unseen
    .inTurn(
      glibcRandom(1),
      cases.map(({ scenario }) => scenario),
    )
    .sort(oracle.explainer.compare);
  const chosen = [];
  while (open.length > 0) {
    const catches = inputs.map((scenario) => ({
      scenario,
      caught: open.filter((failed) => failed.includes(idOf(oracle, scenario))),
    }));
    const best = maxBy(catches, ({ caught }) => caught.length);
    if (!best?.caught.length)
      throw new GradeError(`The generator has changed since ${out} was marked. Run grade mark again, and then this.`);
    chosen.push(best.scenario);
    open = open.filter((failed) => !best.caught.includes(failed));
  }
  const path = join(assignment.folder, CLASS_CASES);
  // Only the last stage is sure to have all that an input from the shared generator asks for.
  const partForUnseen = (scenario: Scenario): Part => {
    const { kind, part } = oracle.describe(scenario);
    const last = assignment.stages && kind === 'input' && part === undefined ? assignment.parts.at(-1) : undefined;
    return last ?? partOf(assignment, scenario, cases);
  };
  const names = new Set(cases.map(({ name }) => name));
  for (const scenario of chosen) {
    const name = unusedName('catches a mistake that the other cases miss', names);
    names.add(name);
    appendCase(path, assignment, { name, part: partForUnseen(scenario).id, scenario }, {});
  }
  return { path, cases: chosen.length, students };
}
