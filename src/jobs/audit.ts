import type { FaultAt, Scenario } from '../../reference/game.js';
import { judge } from '../judge/judge.js';
import { scoreParts } from '../judge/score.js';
import { isFailure } from '../result.js';
import { roundMark, sum } from '../shared/text.js';
import { asGame, type GameAssignment } from '../suite/assignment.js';
import type { Case, Suite } from '../suite/cases.js';
import { auditKit } from './audit-kit.js';
import { auditPairs, type PairAudit } from './audit-pairs.js';
import { casesFor, modelContext } from './model.js';
import { describeForm, formsToCatch, isCaught, propose } from './propose.js';

export interface FaultAudit {
  fault: string;
  /** What the fault's first form scores when it strikes everywhere. */
  score: number;
  max: number;
  /** The parts in which some form of it loses marks. */
  loses: string[];
  /** Those of them in which it should not. */
  unfair: string[];
  /** The cases that catch its first form. */
  caughtBy: string[];
  /** The forms that no case catches. */
  escapes: string[];
  /** A case that catches the first of those. */
  proposal?: Case<Scenario>;
}

export interface Audit extends PairAudit {
  assignment: string;
  cases: number;
  /** How many forms of faults were run: each in every direction and value alone, and in all at once. */
  forms: number;
  faults: FaultAudit[];
  /** Faults that belong to parts that were not asked for. */
  outOfScope: string[];
  /** Cases that between them catch every form that escaped. */
  proposals: Case<Scenario>[];
  /** Where the kit disagrees with the rules. */
  kit: string[];
  passed: boolean;
}

export interface AuditOptions {
  /** Audits only the faults that belong to these parts. */
  parts?: readonly string[];
  /** Leaves the hidden cases out. */
  visibleOnly?: boolean;
  onProgress?: (done: number, total: number) => void;
}

/** Marks every fault model against a suite, by the same code that marks a program. */
export async function audit(suite: Suite, options: AuditOptions = {}): Promise<Audit> {
  const assignment = asGame(suite.assignment);
  const cases = suite.cases.filter(({ hidden }) => !hidden || !options.visibleOnly);
  const inScope = formsToCatch(assignment, options.parts);
  const kit = await auditKit(assignment);
  const faults: FaultAudit[] = [];
  const proposals: Case<Scenario>[] = [];
  for (const [id, forms] of inScope) {
    faults.push(await auditFault({ ...suite, assignment }, cases, id, forms, proposals));
    options.onProgress?.(faults.length, inScope.size);
  }
  const outOfScope = [
    ...new Set(assignment.game.faults.flatMap(({ id, audited }) => (audited && !inScope.has(id) ? [id] : []))),
  ];
  const paired = await auditPairs(
    assignment,
    cases,
    [...inScope.values()].flatMap(([first]) => first?.fault ?? []),
  );
  const passed =
    kit.length + paired.unfairPairs.length === 0 &&
    faults.every(({ escapes, unfair }) => escapes.length === 0 && unfair.length === 0);
  const forms = [...inScope.values()].flat().length;
  return {
    assignment: assignment.name,
    cases: cases.length,
    forms,
    faults,
    outOfScope,
    ...paired,
    proposals,
    kit,
    passed,
  };
}

async function auditFault(
  suite: Suite & { assignment: GameAssignment },
  cases: readonly Case[],
  id: string,
  forms: readonly FaultAt[],
  proposals: Case<Scenario>[],
): Promise<FaultAudit> {
  const result: FaultAudit = { fault: id, score: 0, max: 0, loses: [], unfair: [], caughtBy: [], escapes: [] };
  for (const form of forms) {
    const judgement = await judge(
      modelContext(suite.assignment, [form]),
      form.spots === form.fault.spots ? cases : casesFor([form.fault], cases),
    );
    const parts = scoreParts(suite.assignment, judgement);
    const losing = parts.filter(({ score, max }) => score < max).map(({ part }) => part);
    const unfair = losing.filter(({ judges }) => !judges.some((topic) => form.fault.topics.includes(topic)));
    result.loses = [...new Set([...result.loses, ...losing.map((part) => part.id)])].sort();
    result.unfair = [...new Set([...result.unfair, ...unfair.map((part) => part.id)])].sort();
    if (form === forms[0]) {
      result.score = roundMark(sum(parts.map(({ score }) => score)));
      result.max = roundMark(sum(parts.map(({ max }) => max)));
      result.caughtBy = judgement.decisions
        .filter(({ verdict }) => isFailure(verdict) && verdict !== 'blocked')
        .map(({ testCase }) => testCase.name);
    }
    if (losing.length > 0) continue;
    if (!(await isCaught(suite.assignment, form, proposals))) {
      const proposal = await propose(suite.assignment, form, [...suite.cases, ...proposals]);
      // A form that no game can show, such as a second merge on a board two cells wide, has not escaped.
      if (proposal === undefined) continue;
      proposals.push(proposal);
    }
    for (const proposal of proposals)
      if (!result.proposal && (await isCaught(suite.assignment, form, [proposal]))) result.proposal = proposal;
    result.escapes = [...new Set([...result.escapes, describeForm(suite.assignment, form)])];
  }
  return result;
}
