import { DIRECTIONS } from '../cells.js';
import type { Direction, Fault, FaultAt, Spot, Topic } from '../game.js';
import type { EngineRules } from './rules.js';

/** A fault, with the pieces of the rules that it replaces. */
export interface Mistake<OwnRules extends EngineRules> extends Fault {
  vary(right: OwnRules, spots: readonly Spot[]): Variation<OwnRules>;
}

export type Variation<OwnRules> = Partial<OwnRules> & ThisType<OwnRules>;

export interface MistakeDescription {
  id: string;
  topics: readonly Topic[];
  summary: string;
  hint: string;
  spots?: readonly Spot[];
}

export const EACH_DIRECTION: readonly Spot[] = DIRECTIONS.map((direction) => ({ direction }));

/** One mistake for each form that the described fault takes. */
export function mistake<OwnRules extends EngineRules>(
  description: MistakeDescription,
  ...forms: Mistake<OwnRules>['vary'][]
): Mistake<OwnRules>[] {
  return forms.map((vary) => ({ spots: [{}], audited: true, ...description, vary }));
}

export function strikes(spots: readonly Spot[], direction: Direction, value?: number): boolean {
  return spots.some(
    (spot) =>
      (spot.direction === undefined || spot.direction === direction) &&
      (spot.value === undefined || value === undefined || spot.value === value),
  );
}

/** Says which directions and values are hit, when not all of them are. */
export function describeSpots({ fault, spots }: FaultAt, label: (value: number) => string): string | undefined {
  const some = <Value>(of: (spot: Spot) => Value | undefined): Value[] => {
    const hit = new Set(spots.flatMap((spot) => of(spot) ?? []));
    return hit.size < new Set(fault.spots.flatMap((spot) => of(spot) ?? [])).size ? [...hit] : [];
  };
  const directions = some((spot) => spot.direction);
  const values = some((spot) => spot.value).map((value) => `${label(value)} + ${label(value)}`);
  const limits = [
    ...(values.length > 0 ? [`for ${listed(values)}`] : []),
    ...(directions.length > 0 ? [`when sliding ${listed(directions)}`] : []),
  ];
  return limits.length === 0 ? undefined : `It happens only ${limits.join(', and only ')}.`;
}

function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}
