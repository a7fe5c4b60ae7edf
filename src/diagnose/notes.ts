import type { Programs } from '../build/programs.js';
import type { JudgeContext } from '../judge/attempt.js';
import type { Judgement } from '../judge/judge.js';
import type { Decision } from '../judge/rules.js';
import { describeMemory } from '../oracle/describe-ending.js';
import type { MemoryProblem } from '../run/types.js';
import { count, groupBy, showBytes } from '../shared/text.js';
import type { Case } from '../suite/cases.js';
import { isolationNotes } from './got-round.js';

const MISSING_FILE = /No such file|not found|No module named|Cannot find module/;
const STDERR_SHOWN = 300;
const LONGEST_LEAK_PROBE = 30;

export interface Circumstances {
  programs: Programs;
  sandboxed: boolean;
  showHidden: boolean;
  otherLeak: MemoryProblem | undefined;
}

/** What is worth telling the student but costs no mark. */
export function collectNotes(
  judgement: Judgement,
  { programs, sandboxed, showHidden, otherLeak }: Circumstances,
): string[] {
  const { decisions } = judgement;
  const tally = (matches: (decision: Decision) => boolean, note: (cases: string) => string): string[] => {
    const amount = decisions.filter(matches).length;
    return amount === 0 ? [] : [note(count(amount, 'case'))];
  };
  const shown = decisions.filter(({ testCase }) => showHidden || !testCase.hidden);
  const stderr = shown
    .flatMap(({ attempt }) => attempt.evidence.transcripts)
    .find((run) => run.stderr.trim() !== '')?.stderr;
  const missesAFile = shown.some(
    ({ verdict, attempt }) => verdict !== 'passed' && MISSING_FILE.test(attempt.evidence.transcripts[0]?.stderr ?? ''),
  );
  const leaked = decisions.some(({ verdict }) => verdict === 'leaked');
  return [
    ...(programs.first.lacksSanitizers
      ? ['The compiler has no sanitizers, so memory errors may go unseen. Run: grade doctor']
      : []),
    ...tally(
      ({ reason }) => reason.rule === 'leak-unchecked',
      (cases) =>
        `Leaks were not checked: ${whyUnchecked(programs)}. This leaves out ${cases}, which count neither way.`,
    ),
    ...tally(
      ({ verdict }) => verdict === 'unreached',
      (cases) => `The boards that the program came to kept ${cases} from reaching their point. They count neither way.`,
    ),
    ...isolationNotes(judgement),
    ...tally(
      ({ reason }) => reason.rule === 'blocked',
      (cases) => `An earlier fault kept ${cases} from running (blocked). They cost marks only past half of a part.`,
    ),
    ...tally(
      ({ verdict, attempt }) => verdict === 'passed' && attempt.causes.length > 0,
      (cases) => `${cases} passed despite a mistake that is marked in another part.`,
    ),
    ...(sandboxed && missesAFile
      ? [
          'The sandbox shows a program only its own files. If it needs others, mark its folder or add --allow-read PATH.',
        ]
      : []),
    ...(otherLeak === undefined || leaked ? [] : [`This costs no mark: ${describeMemory(otherLeak).message}`]),
    ...(stderr === undefined
      ? []
      : [`The program wrote to standard error, which costs nothing:\n${showBytes(stderr.trim(), STDERR_SHOWN)}`]),
  ];
}

export function whyUnchecked({ noLeakCheck }: Programs): string {
  return noLeakCheck?.reason ?? 'the program did not end by a quit that the leak checker could see';
}

/** One short game from each part is enough for a note, and much quicker than checking every case. */
export async function findOtherLeak(
  { oracle, candidate }: JudgeContext,
  cases: readonly Case[],
): Promise<MemoryProblem | undefined> {
  const length = ({ scenario }: Case): number => oracle.describe(scenario).length;
  const games = cases.filter((testCase) => length(testCase) > 0 && length(testCase) <= LONGEST_LEAK_PROBE);
  const longest = [...groupBy(games, ({ part }) => part).values()].map((group) =>
    group.reduce((best, testCase) => (length(testCase) > length(best) ? testCase : best)),
  );
  const leaks = longest.map(async ({ scenario }) => {
    const transcripts = await candidate.play(scenario, { checksLeaks: true });
    const { wasToldToEnd } = oracle.compare({ scenario, transcripts });
    return wasToldToEnd ? transcripts.map(({ ledger }) => ledger?.other ?? ledger?.frame) : [];
  });
  return (await Promise.all(leaks)).flat().find((leak) => leak !== undefined);
}
