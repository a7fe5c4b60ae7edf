import { clamp, difference, sumBy } from 'es-toolkit';
import type { StudentRow } from '../../shapes/class-report.js';
import { oneLine, roundMark } from '../../shared/text.js';
import type { Reviewed } from '../review/reviewed.js';
import { type Timing, timingOf } from './due.js';
import { afterLateness, costsMarks } from './late.js';
import type { Person } from './people.js';
import { finalMax, type Policy } from './policy.js';
import { combineRows, manualColumn, numberIn, type Roster, type RosterCells } from './roster.js';

export const NO_SUBMISSION = 'no submission';

/** The marks of the manual components, and what came of looking for them. */
interface Manual {
  value: (number | undefined)[];
  missing: string[];
  blockers: string[];
  notices: string[];
}

/** All that the rosters, the reviews and the times say of one person. */
interface Standing {
  person: Person;
  said: RosterCells;
  /** Why a cell cannot be used, by column. */
  wrong: ReadonlyMap<string, string>;
  manual: Manual;
  late: Timing;
  adjustment?: number;
  override?: number;
  /** Why the mark is not final until a person has looked. */
  withheld: readonly string[];
}

/** One person's marks. It runs no program. */
export function toRow(policy: Policy, person: Person, rosters: readonly Roster[], reviewed?: Reviewed): StudentRow {
  const standing = standingOf(policy, person, reviewed);
  const { said, manual, late, adjustment, override } = standing;
  const work = person.doubt ? undefined : person.work;
  const blockers = blockersOf(standing, policy, rosters);
  const sums = sumsOf(standing, work?.score);
  const bounded = clamp(sums.adjusted, 0, finalMax(policy));
  const isBlocked = blockers.length > 0;
  const stop = `the adjustment would make it ${sums.adjusted}, so it stops at ${bounded}`;
  const restsOnWork = person.work !== undefined && override === undefined;
  const ofWork = noticesOnWork(standing, rosters, bounded === sums.adjusted || isBlocked ? [] : [stop]);
  const text = (key: string): string | undefined => (said.has(key) ? oneLine(String(said.get(key))) : undefined);
  return {
    student: oneLine(person.name),
    id: idOf(person),
    group: person.group && oneLine(person.group),
    tutor: text('tutor'),
    parts: policy.parts.map((part) => work?.parts.get(oneLine(part.id))),
    auto: work?.score,
    manual: manual.value,
    ...late.lateness,
    isLateInLms: late.isLateInLms,
    times: person.doubt ? undefined : late.times,
    sums: isBlocked || override !== undefined ? undefined : sums,
    adjustment,
    override,
    reason: text('reason'),
    final: isBlocked ? undefined : (override ?? bounded),
    status: oneLine([...blockers, ...noticesOnPerson(standing), ...(restsOnWork ? ofWork : [])].join('; ')) || 'ok',
    faults: person.work?.faults ?? [],
  };
}

function standingOf(policy: Policy, person: Person, reviewed: Reviewed | undefined): Standing {
  const [ofGroup, own] = [combineRows(person.groupRows), combineRows(person.rows)];
  const said = new Map([...ofGroup.said, ...own.said]);
  const wrong = new Map([...ofGroup.problems, ...own.problems]);
  const adjustment = numberIn(said, 'adjustment');
  const late = timingOf(policy, person, said, wrong);
  return {
    person,
    said,
    wrong,
    manual: findManual(policy, said, wrong, reviewed),
    late,
    adjustment,
    override: numberIn(said, 'override'),
    // An adjustment, even of 0, shows that a person has looked.
    withheld: adjustment === undefined ? doubtsAbout(person, policy, late) : [],
  };
}

function doubtsAbout({ work }: Person, policy: Policy, { times }: Timing): string[] {
  const earlier = work && policy.earlierTimes?.[work.marking.key];
  const hasOldTime = costsMarks(policy) && earlier !== undefined && earlier === times?.submitted;
  return [
    ...(work?.marking.withheld ?? []),
    ...(hasOldTime ? ['the work has changed, and its submission time has not, so give the new time'] : []),
  ];
}

function sumsOf({ manual, late, adjustment = 0 }: Standing, auto = 0): NonNullable<StudentRow['sums']> {
  const earned = roundMark(auto + sumBy(manual.value, (mark) => mark ?? 0));
  const afterPenalty = afterLateness(earned, late.lateness);
  return { earned, afterPenalty, adjusted: roundMark(afterPenalty + adjustment) };
}

function idOf({ name, enrolled, submitter, group, work }: Person): string | undefined {
  const isOwnWork = group === undefined || work?.marking.student === name;
  return enrolled?.id ?? submitter?.id ?? (isOwnWork ? work?.marking.id : undefined);
}

/** Why there is no final mark. */
function blockersOf(standing: Standing, policy: Policy, rosters: readonly Roster[]): string[] {
  const { person, wrong, manual, late, override, withheld } = standing;
  if (person.doubt) return [person.doubt];
  // An override is a person's last word, and so answers for all but who they are.
  const ofOverride = ['student', 'override'].flatMap((key) => wrong.get(key) ?? []);
  if (override !== undefined) return ofOverride;
  if (person.work === undefined) return [NO_SUBMISSION, ...ofOverride];
  const { unmarked, suiteVersion } = person.work.marking;
  const isOfOldTests = unmarked === undefined && suiteVersion !== policy.suiteVersion;
  const toAccept = 'to accept the mark, give it an adjustment of 0';
  return [
    ...(withheld.length > 0 ? [`withheld: ${withheld.join('; ')} (${toAccept})`] : []),
    ...(unmarked ? [`${unmarked.cause === 'grader' ? 'grader error' : 'not marked'}: ${unmarked.reason}`] : []),
    ...(isOfOldTests ? ['it was marked before the tests changed, so run grade mark again'] : []),
    ...wrong.values(),
    ...manual.blockers,
    ...late.blockers,
    ...whatIsMissing(standing, rosters),
  ];
}

function whatIsMissing({ person, manual, late }: Standing, rosters: readonly Roster[]): string[] {
  const missing = [...manual.missing, ...late.missing];
  if (missing.length === 0) return [];
  if (isLeftOut(person, rosters)) return [`not in the roster: missing ${missing.join(', ')}`];
  if (rosters.length === 0 && !isListed(person)) return [`no roster: missing ${missing.join(', ')}`];
  return missing.map((what) => `missing ${what}`);
}

/** In a roster or in the gradebook. */
function isListed({ rows, groupRows, enrolled }: Person): boolean {
  return rows.length + groupRows.length > 0 || enrolled !== undefined;
}

function isLeftOut(person: Person, rosters: readonly Roster[]): boolean {
  return rosters.some(({ listsClass }) => listsClass) && !isListed(person);
}

function noticesOnPerson({ person: { enrolled, work, doubt }, said, adjustment, override }: Standing): string[] {
  const hasOverride = override !== undefined;
  return [
    ...(enrolled?.notice ? [enrolled.notice] : []),
    ...((adjustment || hasOverride) && !said.has('reason') ? ['the appeal has no reason'] : []),
    ...(adjustment && !hasOverride && !work && !doubt ? ['the adjustment is not applied: check the name'] : []),
    ...(adjustment && hasOverride ? ['the override replaces the adjustment'] : []),
  ];
}

function noticesOnWork(standing: Standing, rosters: readonly Roster[], ofBounds: readonly string[]): string[] {
  const { person, manual, late, withheld } = standing;
  const lacksNothing = manual.missing.length + late.missing.length === 0;
  return [
    ...(lacksNothing && isLeftOut(person, rosters) ? ['not in the roster'] : []),
    ...ofBounds,
    ...person.notices,
    ...manual.notices,
    ...late.notices,
    ...difference(person.work?.marking.concerns ?? [], withheld),
  ];
}

function findManual(policy: Policy, said: RosterCells, wrong: RosterCells, reviewed?: Reviewed): Manual {
  const found: Manual = { value: [], missing: [], blockers: [], notices: [] };
  const problems = reviewed?.problem === undefined ? [] : [reviewed.problem];
  for (const [at, { name }] of policy.manual.entries()) {
    const [listed, read] = [numberIn(said, manualColumn(name)), reviewed?.marks[at]];
    const disagree = listed !== undefined && read !== undefined && listed !== read;
    if (disagree) found.blockers.push(`conflict: the roster gives ${listed} for ${name}, and the review ${read}`);
    const isExplained = wrong.has(manualColumn(name)) || wrong.has('student') || problems.length > 0;
    if ((listed ?? read) === undefined && !isExplained) found.missing.push(`${name} mark`);
    found.value.push(disagree ? undefined : (listed ?? read));
  }
  found[found.value.includes(undefined) ? 'blockers' : 'notices'].push(...problems);
  return found;
}
