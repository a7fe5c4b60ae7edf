import { count, roundMark } from '../../shared/text.js';
import { finalMax, type Policy } from './policy.js';

export const HOUR_MS = 3600000;
const ROUNDINGS = { completed: Math.floor, started: Math.ceil, exact: roundMark };

export interface Lateness {
  hoursLate: number;
  /** The highest possible mark. A mark below it is not touched. */
  ceiling?: number;
  deduction?: number;
}

export function costsMarks({ late }: Policy): boolean {
  return late.percent_per_hour > 0 || (late.percent_per_day ?? 0) > 0;
}

/** Past the grace period, lateness counts from the due time. */
export function latenessOf(policy: Policy, submitted: number, due: number): Lateness {
  const {
    percent_per_hour,
    part_hours,
    percent_per_day,
    part_days = 'started',
    grace_minutes = 0,
    penalty,
  } = policy.late;
  const hours = submitted - due > grace_minutes * 60000 ? (submitted - due) / HOUR_MS : 0;
  // Under a policy by the day, whole hours would show a student who pays for a day as 0 hours late.
  const hoursLate = percent_per_day ? Math.ceil(hours * 100 - 1e-7) / 100 || 0 : ROUNDINGS[part_hours](hours);
  const percent = percent_per_day ? ROUNDINGS[part_days](hours / 24) * percent_per_day : hoursLate * percent_per_hour;
  const cost = roundMark((finalMax(policy) * Math.min(100, percent)) / 100);
  if (cost === 0) return { hoursLate };
  return penalty === 'deduction'
    ? { hoursLate, deduction: cost }
    : { hoursLate, ceiling: roundMark(finalMax(policy) - cost) };
}

export function afterLateness(mark: number, { ceiling = mark, deduction = 0 }: Partial<Lateness>): number {
  return roundMark(Math.max(0, Math.min(mark, ceiling) - deduction));
}

/** The policy, in words from which a student can work out their own penalty. */
export function lateRuleOf(policy: Policy): string | undefined {
  if (!costsMarks(policy)) return undefined;
  const { percent_per_hour, part_hours, percent_per_day, part_days = 'started', grace_minutes, penalty } = policy.late;
  const [unit, rounding] = percent_per_day ? ['day', part_days] : ['hour', part_hours];
  const marks = count(Number(((finalMax(policy) * (percent_per_day || percent_per_hour)) / 100).toFixed(4)), 'mark');
  const each = { completed: `Each full ${unit}`, started: `Each ${unit} or part of one`, exact: `Each ${unit}` }[
    rounding
  ];
  return [
    penalty === 'deduction'
      ? `${each} late takes ${marks} off.`
      : `${each} late lowers the highest possible mark by ${marks}.`,
    ...(rounding === 'exact' ? ['Part of one costs its share.'] : []),
    ...(grace_minutes ? [`Up to ${count(grace_minutes, 'minute')} late is on time.`] : []),
  ].join(' ');
}
