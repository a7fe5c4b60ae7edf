import { sum } from 'es-toolkit';
import type { StudentRow } from '../../shapes/class-report.js';
import { oneLine, roundMark } from '../../shared/text.js';
import type { Reviewed } from '../review/reviewed.js';
import { timingOf } from './due.js';
import { afterLateness } from './late.js';
import type { Person } from './people.js';
import { finalMax, type Policy } from './policy.js';
import { combineRows, manualColumn, numberIn, type Roster, type Said } from './roster.js';

/** The marks of the manual components, and what came of looking for them. */
interface Manual {
  value: (number | undefined)[];
  missing: string[];
  blockers: string[];
  notices: string[];
}

/** One person's marks. It runs no program. */
export function toRow(policy: Policy, person: Person, rosters: readonly Roster[], reviewed?: Reviewed): StudentRow {
  const hasClassList = rosters.some(({ listsClass }) => listsClass);
  const { work, enrolled, doubt } = person;
  const [ofGroup, own] = [combineRows(person.groupRows), combineRows(person.rows)];
  const said: Said = new Map([...ofGroup.said, ...own.said]);
  const wrong = new Map([...ofGroup.problems, ...own.problems]);
  const [adjustment, override] = [numberIn(said, 'adjustment'), numberIn(said, 'override')];
  const manual = findManual(policy, said, wrong, reviewed);
  const late = timingOf(policy, person, said, wrong);
  const isListed = person.rows.length + person.groupRows.length > 0;

  const { unmarked, concerns = [], withheld = [] } = work?.marking ?? {};
  const missing = [...manual.missing, ...late.missing];
  const unlisted = `${hasClassList ? 'not in the roster' : 'no roster'}: missing ${missing.join(', ')}`;
  const isPlainlyMissing = isListed || enrolled || missing.length === 0 || (rosters.length > 0 && !hasClassList);
  const lacking = isPlainlyMissing ? missing.map((what) => `missing ${what}`) : [unlisted];
  // An adjustment, even of 0, shows that a person has looked.
  const isWithheld = withheld.length > 0 && adjustment === undefined;
  const ofWork = [
    ...(isWithheld ? [`withheld: ${withheld.join('; ')} (to accept the mark, give it an adjustment of 0)`] : []),
    ...(unmarked ? [`${unmarked.cause === 'grader' ? 'grader error' : 'not marked'}: ${unmarked.reason}`] : []),
    ...wrong.values(),
    ...manual.blockers,
    ...late.blockers,
    ...lacking,
  ];
  // An override is a person's last word, and so answers for all but who they are.
  const ofOverride = ['student', 'override'].flatMap((key) => wrong.get(key) ?? []);
  const blockers = doubt
    ? [doubt]
    : override !== undefined
      ? ofOverride
      : work
        ? ofWork
        : ['no submission', ...ofOverride];

  const auto = doubt ? undefined : work?.score;
  const earned = roundMark((auto ?? 0) + sum(manual.value.map((mark) => mark ?? 0)));
  const afterPenalty = afterLateness(earned, late.lateness);
  const adjusted = roundMark(afterPenalty + (adjustment ?? 0));
  const bounded = Math.max(0, Math.min(finalMax(policy), adjusted));
  const notices = [
    ...(enrolled?.notice ? [enrolled.notice] : []),
    ...((adjustment || override !== undefined) && !said.has('reason') ? ['the appeal has no reason'] : []),
    ...(adjustment && override === undefined && !work && !doubt
      ? ['the adjustment is not applied: check the name']
      : []),
    ...(override !== undefined && adjustment ? ['the override replaces the adjustment'] : []),
  ];
  const ofMark = [
    ...(hasClassList && !isListed && !enrolled && missing.length === 0 ? ['not in the roster'] : []),
    ...(bounded !== adjusted && blockers.length === 0
      ? [`the adjustment would make it ${adjusted}, so it stops at ${bounded}`]
      : []),
    ...person.notices,
    ...manual.notices,
    ...late.notices,
    ...concerns.filter((concern) => !(isWithheld && withheld.includes(concern))),
  ];
  const text = (key: string): string | undefined => (said.has(key) ? oneLine(String(said.get(key))) : undefined);
  return {
    student: oneLine(person.name),
    id:
      enrolled?.id ??
      person.submitter?.id ??
      (person.group === undefined || work?.marking.student === person.name ? work?.marking.id : undefined),
    group: person.group && oneLine(person.group),
    tutor: text('tutor'),
    parts: policy.parts.map((part) => (doubt ? undefined : work?.parts.get(oneLine(part.id)))),
    auto,
    manual: manual.value,
    ...late.lateness,
    times: doubt ? undefined : late.times,
    sums: blockers.length > 0 || override !== undefined ? undefined : { earned, afterPenalty, adjusted },
    adjustment,
    override,
    reason: text('reason'),
    final: blockers.length > 0 ? undefined : (override ?? bounded),
    status: oneLine([...blockers, ...notices, ...(work && override === undefined ? ofMark : [])].join('; ')) || 'ok',
    faults: work?.faults ?? [],
  };
}

function findManual(policy: Policy, said: Said, wrong: Said, reviewed?: Reviewed): Manual {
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
