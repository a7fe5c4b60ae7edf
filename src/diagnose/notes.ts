import { maxBy } from 'es-toolkit';
import type { Programs } from '../build/programs.js';
import { hasStandIn, type JudgeContext } from '../judge/attempt.js';
import type { Judgement } from '../judge/judge.js';
import type { Decision } from '../judge/rules.js';
import { describeMemory } from '../oracle/describe-ending.js';
import { exited } from '../oracle/endings.js';
import type { MemoryProblem, Transcript } from '../run/types.js';
import { groupBy } from '../shared/lists.js';
import { count, showBytes } from '../shared/text.js';
import type { Case } from '../suite/cases.js';
import { isolationNotes } from './got-round.js';
import { earnsNothing } from './losses.js';

const MISSING_FILE = /No such file|not found|No module named|Cannot find module/;
const STDERR_SHOWN = 300;
const LONGEST_LEAK_PROBE = 30;

interface NoteFacts {
  programs: Programs;
  sandboxed: boolean;
  showHidden: boolean;
  otherLeak: MemoryProblem | undefined;
  stages?: boolean;
}

/** What is worth telling the student but costs no mark. */
export function collectNotes(
  judgement: Judgement,
  { programs, sandboxed, showHidden, otherLeak, stages }: NoteFacts,
): string[] {
  const { decisions } = judgement;
  const tally = (matches: (decision: Decision) => boolean, note: (cases: string) => string): string[] => {
    const amount = decisions.filter(matches).length;
    return amount === 0 ? [] : [note(count(amount, 'case'))];
  };
  const shown = decisions.filter(({ testCase }) => showHidden || !testCase.hidden);
  const stderr = shown
    .filter(({ attempt }) => !attempt.comparison.marksStderr)
    .flatMap(({ attempt }) => attempt.evidence.transcripts)
    // What a program says as it dies is part of the crash.
    .filter(exited)
    .find((run) => run.stderr.trim() !== '')?.stderr;
  const missesAFile = shown.some(
    ({ verdict, attempt }) => verdict !== 'passed' && attempt.evidence.transcripts.some(tellsOfMissingFile),
  );
  const leaked = decisions.some(({ verdict }) => verdict === 'leaked');
  return [
    ...(programs.asWritten.lacksSanitizers
      ? ['This compiler cannot check for memory errors, so some may be missed. Run: grade doctor']
      : []),
    ...tally(
      ({ reason }) => reason.rule === 'leak-unchecked',
      (cases) =>
        `Leaks were not checked: ${whyUnchecked(programs)}. This leaves out ${cases}. Your mark comes from the others.`,
    ),
    ...tally(
      ({ verdict }) => verdict === 'unreached',
      (cases) => `The random tiles fell so that ${cases} could not be tested. Your mark comes from the others.`,
    ),
    ...tally(
      ({ reason }) => reason.rule === 'blocked' && !earnsNothing(judgement),
      (cases) => `${cases} could not run ("blocked"), because of a mistake in another part. Fix that one first.`,
    ),
    ...(!stages && decisions.some(passedWithoutOwnCode)
      ? ['Some cases ran with working code in place of yours, so that a mistake in another part would not stop them.']
      : []),
    ...(sandboxed && missesAFile
      ? [
          'While it is marked, a program can see only its own files. If it needs others, put them in its folder, and give grade the folder.',
        ]
      : []),
    ...(otherLeak === undefined || leaked ? [] : [`${describeMemory(otherLeak).message} This costs no marks.`]),
    ...(stderr === undefined
      ? []
      : [`The program also printed this to stderr, which costs no marks:\n${showBytes(stderr.trim(), STDERR_SHOWN)}`]),
  ];
}

/** How other parts' slips were kept out of the way, for a teacher or a curious student. */
export function methodNotes(judgement: Judgement): string[] {
  const despite = judgement.decisions.filter(passedDespiteSlip).length;
  const passed = `${count(despite, 'case')} passed despite a mistake that is marked in another part.`;
  return [...isolationNotes(judgement), ...(despite > 0 ? [passed] : [])];
}

function tellsOfMissingFile({ stderr, uncaught }: Transcript): boolean {
  return !uncaught?.needsWindow && MISSING_FILE.test(`${stderr} ${uncaught?.detail}`);
}

function passedWithoutOwnCode({ verdict, attempt }: Decision): boolean {
  return verdict === 'passed' && (hasStandIn(attempt) || attempt.aids.repairs !== undefined);
}

function passedDespiteSlip({ verdict, attempt }: Decision): boolean {
  return verdict === 'passed' && attempt.causes.length > 0;
}

export function whyUnchecked({ noLeakCheck }: Programs): string {
  return noLeakCheck?.reason ?? 'the program did not end in the normal way';
}

/** One short game from each part is enough for a note, and much quicker than checking every case. */
export async function findOtherLeak(
  { oracle, candidate }: JudgeContext,
  cases: readonly Case[],
): Promise<MemoryProblem | undefined> {
  const length = ({ scenario }: Case): number => oracle.describe(scenario).length;
  const games = cases.filter((testCase) => length(testCase) > 0 && length(testCase) <= LONGEST_LEAK_PROBE);
  const longest = [...groupBy(games, ({ part }) => part).values()].flatMap((group) => maxBy(group, length) ?? []);
  const leaks = longest.map(async ({ scenario }) => {
    const transcripts = await candidate.play(scenario, { checksLeaks: true });
    const { wasToldToEnd } = oracle.compare({ scenario, transcripts });
    return wasToldToEnd ? transcripts.map(({ ledger }) => ledger?.other ?? ledger?.frame) : [];
  });
  return (await Promise.all(leaks)).flat().find((leak) => leak !== undefined);
}
