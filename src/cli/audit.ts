import { type Audit, audit } from '../jobs/audit.js';
import type { PairScore } from '../jobs/audit-pairs.js';
import { referenceOf } from '../oracle/index.js';
import { toJson } from '../report/json.js';
import { count, visible } from '../shared/text.js';
import { type Assignment, optionFor, refuseUnknownPart } from '../suite/assignment.js';
import { type Case, loadSuite, type SuiteOptions } from '../suite/cases.js';
import { formatCases, type NewCase } from '../suite/write-cases.js';
import { mutantReport } from './audit-mutants.js';
import { withProgress } from './progress.js';
import { EXIT, notify, print } from './terminal.js';

const MOST_LINES_OF_CASES = 60;

interface AuditFlags extends SuiteOptions {
  part?: string[];
  visibleOnly?: boolean;
  verbose?: boolean;
  jobs?: number;
  format?: 'text' | 'json';
}

export async function auditCommand(flags: AuditFlags): Promise<void> {
  const suite = loadSuite(flags);
  for (const notice of suite.notices) notify(notice);
  for (const id of flags.part ?? []) refuseUnknownPart(suite.assignment, id);
  const outcome = await withProgress(referenceOf(suite.assignment) ? 'checks' : 'faults', ({ update }) =>
    audit(suite, {
      jobs: flags.jobs,
      parts: flags.part,
      visibleOnly: flags.visibleOnly,
      onProgress: update,
      onNotice: notify,
    }),
  );
  process.exitCode = outcome.passed ? EXIT.done : EXIT.marksLost;
  if (outcome.problem !== undefined) {
    notify(`grade: ${outcome.problem}`);
    process.exitCode = EXIT.couldNot;
  }
  print(
    flags.format === 'json' ? toAuditJson(outcome) : toAuditText(outcome, suite.assignment, flags.verbose ?? false),
  );
}

function toAuditJson(outcome: Audit): string {
  const faults = outcome.faults.map((fault) => ({ ...fault, proposal: fault.proposal && withPartId(fault.proposal) }));
  return toJson({ version: 1, ...outcome, proposals: outcome.proposals.map(withPartId), faults });
}

function toAuditText(outcome: Audit, assignment: Assignment, verbose: boolean): string {
  const report = outcome.unrun
    ? mutantReport(outcome, verbose)
    : `${table(outcome, verbose)}\n\n${conclusion(outcome)}`;
  if (outcome.proposals.length === 0) return visible(`${report}\n`);
  const isBundled = optionFor(assignment) !== assignment.path;
  const cases = formatCases(assignment, outcome.proposals.map(withPartId), isBundled ? undefined : {});
  if (outcome.unrun && !verbose && cases.split('\n').length > MOST_LINES_OF_CASES) {
    const how = outcome.hasGenerator ? 'grade generate writes them, and --verbose' : '--verbose';
    return visible(
      `${report}\n\n${count(outcome.proposals.length, 'new case')} would catch what escaped: ${how} prints them.\n`,
    );
  }
  const save = outcome.hasGenerator === false ? 'Check that each input is valid, and save' : 'Save';
  return visible(
    `${report}\n\nThese cases catch what escaped. ${save} them as a case file beside the others:\n\n${cases}`,
  );
}

function withPartId(testCase: Case): NewCase {
  return { ...testCase, part: testCase.part.id };
}

function table({ faults, unfairPairs, maskedPairs, kit }: Audit, verbose: boolean): string {
  const width = Math.max(5, ...faults.map(({ fault }) => fault.length));
  const row = (fault: string, score: string, parts: string, caught: string): string =>
    `${fault.padEnd(width)}  ${score.padStart(9)}  ${parts.padEnd(9)}  ${caught}`;
  const rows = faults.flatMap(({ fault, score, max, loses, unfair, caughtBy, escapes }) => {
    const [first, ...others] = caughtBy;
    const caught =
      first === undefined ? 'no case' : `${first}${others.length > 0 && !verbose ? `, and ${others.length} more` : ''}`;
    return [
      row(fault, `${score}/${max}`, loses.join(',') || '-', caught),
      ...(verbose ? others.map((name) => row('', '', '', name)) : []),
      ...escapes.slice(0, verbose ? undefined : 2).map((form) => `  ESCAPES: ${form}`),
      ...(unfair.length > 0 ? [`  UNFAIR: it costs marks in part ${unfair.join(' and ')}`] : []),
    ];
  });
  const pairLine =
    (label: string) =>
    ({ faults: pair, part, alone, together }: PairScore): string =>
      `${label}: ${pair.join(' with ')} scores ${together} in part ${part}, and ${alone} alone`;
  const pairs = [...maskedPairs.map(pairLine('Masked, with no stand-in')), ...unfairPairs.map(pairLine('UNFAIR PAIR'))];
  return [
    row('Fault', 'Scores', 'Loses in', 'Caught by'),
    ...rows,
    ...pairs,
    ...kit.map((problem) => `KIT: ${problem}`),
  ].join('\n');
}

function conclusion({ faults, forms, cases, pairs, unfairPairs, kit, passed }: Audit): string {
  const scope = `${count(faults.length, 'fault')} in ${count(forms, 'form')} and ${count(pairs, 'pair')}, against ${count(cases, 'case')}`;
  if (passed) return `${scope}: each is caught, and costs marks only where it should.`;
  const escaped = faults.filter(({ escapes }) => escapes.length > 0).length;
  const misplaced = faults.filter(({ unfair }) => unfair.length > 0).length + unfairPairs.length;
  return `${scope}: ${escaped} escaped, and ${misplaced} cost marks in another part.${kit.length > 0 ? ' The kit disagrees with the rules.' : ''}`;
}
