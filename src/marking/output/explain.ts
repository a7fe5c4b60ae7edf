import { compact } from 'es-toolkit';
import { NOT_NATIVE } from '../../build/program.js';
import type { Source } from '../../build/stage.js';
import { diagnose } from '../../diagnose/diagnose.js';
import { collectNotes, type findOtherLeak, methodNotes } from '../../diagnose/notes.js';
import { spoiltParts } from '../../diagnose/spoilt-parts.js';
import { failsEveryPartAlike, heldUp, setAsideNotes } from '../../diagnose/stages.js';
import type { Judgement } from '../../judge/judge.js';
import { variesByRun } from '../../judge/variance.js';
import { sourceLanguageOf } from '../../languages/index.js';
import { isFailure } from '../../shapes/result.js';
import { count, oneLine } from '../../shared/text.js';
import type { Case, Suite } from '../../suite/cases.js';
import type { Explanation } from '../marker.js';
import { doubtOfImport } from '../withhold.js';
import { modulesNotFound } from './lacks.js';
import type { Opened } from './open.js';
import { tryUnseen } from './unseen.js';

export interface JudgedWork {
  opened: Opened;
  suite: Suite;
  cases: readonly Case[];
  judgement: Judgement;
  otherLeak: Awaited<ReturnType<typeof findOtherLeak>>;
  showHidden: boolean;
  /** When the last case ended. */
  ended: number;
}

/** What the student and the teacher are told of the program as a whole. */
export async function explainJudgement(work: JudgedWork, hasLostMarks: boolean): Promise<Explanation> {
  const { opened, suite, cases, judgement, otherLeak, showHidden } = work;
  const { programs, sandboxed } = opened;
  const secret = showHidden ? [] : suite.cases.filter(({ hidden }) => hidden);
  const findings = hasLostMarks ? await diagnose(opened, judgement, secret) : [];
  const varies = hasLostMarks && (await variesByRun(opened, judgement, work.ended));
  const passesAll =
    cases.length === suite.cases.length &&
    judgement.formSlips.length === 0 &&
    judgement.decisions.every(({ verdict }) => !isFailure(verdict));
  const unseen = passesAll ? await tryUnseen(opened, cases) : undefined;
  const memorised = judgement.decisions.filter(({ reason }) => reason.rule === 'twins').length;
  const lacks = modulesNotFound(judgement, programs.asWritten);
  const { source, allocator } = programs.asWritten;
  const couldBeSource = source === undefined && allocator !== NOT_NATIVE && opened.assignment.builds.length > 0;
  const spoilt =
    couldBeSource && opened.oracle.fairness && !opened.exact
      ? spoiltParts(judgement, findings)
      : heldUp(opened, judgement);
  return {
    sandboxed,
    memoryUnchecked: isMemoryUnchecked(opened, judgement),
    findings,
    unseen,
    failsEveryPartAlike: failsEveryPartAlike(opened, judgement) || undefined,
    lacks,
    doubts: lacks.map(doubtOfImport),
    notes: compact([
      spoilt?.note,
      ...setAsideNotes(opened, judgement, showHidden),
      ...endlessReadNotes(judgement, source),
      unseen &&
        `The program passes every case, but is wrong for the input ${unseen.input}, which no case has. ${unseen.message} This costs no marks.`,
      varies && 'The program draws different random numbers on each run, so this mark varies a little from run to run.',
      ...collectNotes(judgement, { programs, sandboxed, showHidden, otherLeak, stages: opened.assignment.stages }),
    ]),
    methodNotes: methodNotes(judgement),
    flags: compact([
      memorised > 0 &&
        `passes ${count(memorised, 'case')} and fails the same ones with other tiles, so it may have memorised them`,
      unseen && `passes every case and fails on the unseen input ${unseen.input}`,
      spoilt?.flag,
      varies && 'plays differently on each run, so its mark varies',
    ]),
  };
}

function isMemoryUnchecked({ programs }: Opened, { decisions }: Judgement): boolean {
  const unchecked = decisions.filter(({ reason }) => reason.rule === 'leak-unchecked');
  // The program quit, and the leak checker, which had started, said nothing.
  const isSilenced = unchecked.some(({ attempt }) => attempt.comparison.wasToldToEnd);
  return (
    programs.asWritten.lacksSanitizers === true ||
    (unchecked.length > 0 && (programs.noLeakCheck?.missing ?? isSilenced))
  );
}

function endlessReadNotes({ decisions }: Judgement, source: Source | undefined): string[] {
  const lines = decisions.flatMap(({ attempt }) =>
    attempt.evidence.transcripts.flatMap(({ loading }) => loading?.endlessReads ?? []),
  );
  const advice = sourceLanguageOf(source?.entry ?? '')?.calls?.whereMainGoes ?? '';
  return [...new Set(lines)].map(
    (line) =>
      `${oneLine(source?.entry ?? '')}:${line}: line ${line} reads input as soon as the file is loaded, and asks again when there is none. grade left that code out in order to call your functions. ${advice}`,
  );
}
