// Each student's mark for every lab, and their total.

import { join } from 'node:path';
import { clamp } from 'es-toolkit';
import type { LabMark, StudentRow } from '../../shapes/class-report.js';
import { groupBy } from '../../shared/lists.js';
import { oneLine, roundMark, someOf } from '../../shared/text.js';
import { NO_SUBMISSION } from '../marks/final-marks.js';
import { studentFolder } from '../marks/records.js';
import { combineRows, numberIn } from '../marks/roster.js';
import { normalName } from '../names.js';
import type { MarkedLab } from './marked-labs.js';
import type { Appearance, Member } from './members.js';
import type { CoursePlan } from './plan.js';
import { highestTotal, totalOf } from './total.js';

export interface CourseRow {
  member: Member;
  row: StudentRow;
  /** By lab: the row that their mark comes from. */
  sources: (Appearance | undefined)[];
}

interface LabStanding extends LabMark {
  source?: Appearance;
  /** Why there is no mark, or what else a person should know. */
  status?: string;
}

type MarkedPlan = Pick<CoursePlan, 'name' | 'best'> & { labs: MarkedLab[] };

export function toCourseRows(members: readonly Member[], plan: MarkedPlan): CourseRow[] {
  const isListed = (member: Member): boolean => member.enrolled !== undefined || member.rows.length > 0;
  const unlisted = members.some(isListed) ? members.filter((one) => !isListed(one) && hasWork(one)) : [];
  const namesakes = groupBy(members, plainNameOf);
  return members.map((member) => {
    const others = namesakes.get(plainNameOf(member))?.filter((one) => one !== member) ?? [];
    const cells = plan.labs.map((lab) => cellOf(member, lab, others));
    // Their work may be there under a name that nothing ties to them.
    const mayBeUnlisted = !hasWork(member) && unlisted.length > 0 && cells.every(({ mark }) => !mark);
    const doubt = mayBeUnlisted ? `${NO_SUBMISSION} under this name, so check it` : member.doubt;
    return { member, row: toRow(member, cells, plan, doubt), sources: cells.map(({ source }) => source) };
  });
}

function hasWork({ appearances }: Member): boolean {
  return appearances.some(({ person }) => person.work !== undefined);
}

function plainNameOf({ name, appearances }: Member): string {
  return normalName(appearances[0]?.name ?? name);
}

function cellOf(member: Member, lab: MarkedLab, namesakes: readonly Member[]): LabStanding {
  if (lab.report === undefined) return { hasWork: false, status: lab.whyUnmarked };
  const inLab = ({ appearances }: Member): Appearance[] => appearances.filter((one) => one.lab === lab);
  const [source, rival] = inLab(member).filter(({ row }) => row.status !== NO_SUBMISSION);
  if (source !== undefined && rival !== undefined) {
    const folders = [source, rival].map(({ person, row }) => person.work?.marking.key ?? row.student).join(' and ');
    const remedy = `Delete the wrong one from ${studentFolder('')} in the lab's folder, and mark again`;
    return { hasWork: true, status: `ambiguous: ${folders} are both this student's. ${remedy}` };
  }
  if (source === undefined) {
    const status = whyNotZero(member, lab, namesakes.flatMap(inLab));
    return { hasWork: false, status, mark: status === undefined ? 0 : undefined };
  }
  const { person, row } = source;
  const hasPage = person.work !== undefined && !person.doubt && (row.auto ?? row.final) !== undefined;
  return {
    source,
    hasWork: person.work !== undefined,
    mark: row.final,
    status: row.status === 'ok' ? undefined : row.status,
    page: hasPage ? join(lab.folder, studentFolder(person.work?.marking.key ?? ''), 'feedback.html') : undefined,
  };
}

/** Why a student whose work is not in a lab's folder may still have done it. */
function whyNotZero(member: Member, lab: MarkedLab, ofNamesakes: readonly Appearance[]): string | undefined {
  const remedy = 'Give a download that has it, or an override';
  if (member.appearances.some((one) => one.lab === lab && one.person.enrolled?.hasSubmitted))
    return `the worksheet says that they handed it in, but their work is missing. ${remedy}`;
  const names = [member.name, ...member.appearances.map(({ name }) => name), ...(member.enrolled?.logins ?? [])];
  if (names.some((name) => lab.removed.includes(normalName(name))))
    return `their work was removed, as a later download did not have it. ${remedy}`;
  if (ofNamesakes.some((one) => one.person.work && !one.id && one.logins.length === 0))
    return 'ambiguous: the work of another student with this name may be theirs';
  return undefined;
}

function toRow(member: Member, cells: readonly LabStanding[], plan: MarkedPlan, doubt: string | undefined): StudentRow {
  const { said, problems } = combineRows(member.rows);
  const [adjustment, override] = [numberIn(said, 'adjustment'), numberIn(said, 'override')];
  const text = (key: string): string | undefined => (said.has(key) ? oneLine(String(said.get(key))) : undefined);
  const { total, isLeftOut } = totalOf(
    cells.map(({ mark }) => mark),
    plan,
  );
  // An override is a person's last word, and so answers for all but who they are.
  const blockers = [(override === undefined ? doubt : member.doubt) ?? [], ...problems.values()].flat();
  const adjusted = roundMark((total ?? 0) + (adjustment ?? 0));
  const isSummed = total !== undefined && blockers.length === 0 && override === undefined;
  const final = isSummed ? clamp(adjusted, 0, highestTotal(plan)) : blockers.length === 0 ? override : undefined;
  const isAppeal = Boolean(adjustment) || override !== undefined;
  const notices = [
    ...statusOfLabs(cells, plan.labs),
    ...noticesOn(member, doubt),
    ...(isAppeal && !said.has('reason') ? ['the appeal has no reason'] : []),
  ];
  return {
    student: oneLine(member.name),
    id: member.enrolled?.id ?? member.lastingId,
    tutor: text('tutor'),
    parts: [],
    manual: [],
    labs: cells.map(({ mark, hasWork: own, page }, at) => ({ mark, hasWork: own, page, isLeftOut: isLeftOut[at] })),
    sums: isSummed ? { earned: total, afterPenalty: total, adjusted } : undefined,
    adjustment,
    override,
    reason: text('reason'),
    final,
    status: oneLine([...blockers, ...notices].join('; ')) || 'ok',
    faults: [],
  };
}

function noticesOn(member: Member, doubt: string | undefined): string[] {
  const { notice } = member.enrolled ?? {};
  return [...(doubt === undefined && !hasWork(member) ? [NO_SUBMISSION] : []), ...(notice ? [notice] : [])];
}

/** Labs with the same thing to say, say it once. */
function statusOfLabs(cells: readonly LabStanding[], labs: readonly MarkedLab[]): string[] {
  const said = labs.flatMap(({ name, weight, report }, at) => {
    const status = cells[at]?.status;
    return status === undefined || (weight === 0 && report === undefined) ? [] : [{ name, status }];
  });
  return [...groupBy(said, ({ status }) => status)].map(
    ([status, same]) => `${someOf(same.map(({ name }) => name))}: ${status}`,
  );
}
