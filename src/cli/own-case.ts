import type { Setup } from '../../reference/game.js';
import { GradeError } from '../shared/errors.js';
import { asGame, isRefused, loadAssignment, type Part, partFor, takesSeed } from '../suite/assignment.js';
import { MAX_KEYS } from '../suite/case-schema.js';
import type { Case, Suite } from '../suite/cases.js';
import { setupFrom } from './setup.js';

export interface OwnCaseFlags extends Setup {
  assignment?: string;
  part?: string[];
  cases?: string;
  keys?: string;
}

/** The case of the command line, in the part that its last step is for. With no --part, then in each other that it touches. */
export function ownCaseSuites(flags: OwnCaseFlags): [Suite, ...Suite[]] {
  if (flags.cases !== undefined)
    throw new GradeError('--keys and --populate make a case of their own. Leave out --cases.');
  const assignment = asGame(loadAssignment(flags.assignment));
  const keys = assignment.keyboard.standard(Buffer.from(flags.keys ?? '').toString('latin1'));
  if (keys.length > MAX_KEYS) throw new GradeError(`--keys takes at most ${MAX_KEYS} keys. Use fewer.`);
  const { game } = assignment;
  const topics = game.commands(keys).map(game.topicOf).reverse();
  const part = assignment.parts.find(({ id }) => id === flags.part?.[0]) ?? partFor(assignment, topics);
  const scenario = [{ setup: setupFrom(assignment, flags), keys }];
  if (flags.seed !== undefined && !takesSeed(assignment, flags))
    throw new GradeError('The seed follows the populate string. Add --populate.');
  if (!part.judges.includes('populate') && scenario.some(({ setup }) => isRefused(assignment, setup))) {
    const refusals = partFor(assignment, ['populate']).id;
    throw new GradeError(
      `--populate ${flags.populate} is not a board: it needs one digit or capital for each cell. To test that it is refused, add --part ${refusals}.`,
    );
  }
  // With no keys, the only reason to run a part that marks leaks is to see the leak.
  const marksLeaks = keys === '' && flags.populate !== undefined && part.judges.includes('start');
  const testCase = {
    name: 'your case',
    scenario,
    weight: 1,
    hidden: false,
    repeat: 1,
    check: marksLeaks ? ('leaks' as const) : undefined,
  };
  const suiteOf = (one: Case): Suite => ({ assignment, cases: [one], paths: [], notices: [] });
  // A part that is about how a game begins would be charged for a wrong move.
  const caseIn = (other: Part): Case => {
    const isAboutKeys = other.judges.some((topic) => topic !== 'start' && topic !== 'populate');
    return { ...testCase, part: other, scenario: scenario.map((run) => (isAboutKeys ? run : { ...run, keys: '' })) };
  };
  const touched = [flags.populate === undefined ? 'start' : 'populate', ...topics, 'score', 'ending', 'best'];
  const others = assignment.parts.filter((one) => one !== part && one.judges.some((topic) => touched.includes(topic)));
  return [suiteOf({ ...testCase, part }), ...(flags.part === undefined ? others.map(caseIn).map(suiteOf) : [])];
}
