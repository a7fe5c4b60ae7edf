import { union } from 'es-toolkit';
import type { Case, Suite } from '../suite/cases.js';
import type { Scenario } from '../suite/scenario.js';
import type { Form, SuiteReview } from './faults/faults.js';
import { type FaultOptions, withFaults } from './faults/open.js';

export interface FaultAudit<Own extends Scenario = Scenario> {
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
  proposal?: Case<Own>;
  /** With a teacher's program: set for a change that no case catches, and that no input was found to show. */
  unshown?: string;
  /** With a teacher's program: the function that holds it. */
  inFunction?: string;
}

export interface Audit<Own extends Scenario = Scenario> extends SuiteReview {
  assignment: string;
  cases: number;
  /** How many forms of faults were run: each in every direction and value alone, and in all at once. */
  forms: number;
  faults: FaultAudit<Own>[];
  /** Cases that between them catch every form that escaped. */
  proposals: Case<Own>[];
  /** The teacher's error that some inputs were left out for. */
  problem?: string;
  passed: boolean;
}

export interface AuditOptions extends FaultOptions {
  /** Leaves the hidden cases out. */
  visibleOnly?: boolean;
}

/** Tries every known fault against a suite. */
export function audit(suite: Suite, options: AuditOptions = {}): Promise<Audit> {
  const cases = suite.cases.filter(({ hidden }) => !hidden || !options.visibleOnly);
  return withFaults(suite.assignment, suite.cases, options, async ({ forms, review, problem }) => {
    const reviewed = await review(cases);
    const faults: FaultAudit[] = [];
    const proposals: Case[] = [];
    for (const [id, own] of forms) {
      const { unshown, ...fault } = await auditFault(id, own, { cases, named: suite.cases, proposals });
      faults.push(reviewed.unrun === undefined ? fault : { ...fault, unshown, inFunction: own[0]?.inFunction });
      options.onProgress?.(faults.length, forms.size);
    }
    const { kit, unfairPairs, unrun = [] } = reviewed;
    const passed =
      kit.length + unfairPairs.length === 0 &&
      unrun.every(({ input }) => input === undefined) &&
      faults.every(({ escapes, unfair }) => escapes.length === 0 && unfair.length === 0);
    return {
      assignment: suite.assignment.name,
      cases: cases.length,
      forms: [...forms.values()].flat().length,
      faults,
      ...reviewed,
      proposals,
      problem,
      passed,
    };
  });
}

/** `named` are the cases whose names are taken. `proposals` gains those that catch what escapes. */
async function auditFault(
  id: string,
  forms: readonly Form[],
  { cases, named, proposals }: { cases: readonly Case[]; named: readonly Case[]; proposals: Case[] },
): Promise<FaultAudit> {
  const result: FaultAudit = { fault: id, score: 0, max: 0, loses: [], unfair: [], caughtBy: [], escapes: [] };
  for (const form of forms) {
    const { loses, unfair, ...marked } = await form.mark(cases);
    result.loses = union(
      result.loses,
      loses.map((part) => part.id),
    ).sort();
    result.unfair = union(
      result.unfair,
      unfair.map((part) => part.id),
    ).sort();
    if (form === forms[0]) Object.assign(result, marked);
    if (loses.length > 0) continue;
    if (await canBeShown(form, named, proposals)) {
      result.proposal ??= await firstCatching(form, proposals);
      result.escapes = union(result.escapes, [form.description]);
    } else result.unshown = form.description;
  }
  return result;
}

/** A form that no input can show, such as a second merge on a board two cells wide, has not escaped. */
async function canBeShown(form: Form, named: readonly Case[], proposals: Case[]): Promise<boolean> {
  if (await form.isCaught(proposals)) return true;
  const proposal = await form.propose([...named, ...proposals]);
  if (proposal !== undefined) proposals.push(proposal);
  return proposal !== undefined;
}

async function firstCatching(form: Form, cases: readonly Case[]): Promise<Case | undefined> {
  for (const one of cases) if (await form.isCaught([one])) return one;
  return undefined;
}
