// autotest has limits for each test, and a lab has one set for all its cases.
import { KIB, MIB } from '../../../shared/files.js';
import { LeftOut } from '../left-out.js';
import type { Settings } from './settings.js';

interface AutotestLimit {
  /** Its name in an assignment file, if it can be set there. */
  field?: string;
  /** How many of autotest's units make one of ours. */
  unit: number;
  /** What a lab can have, in our units. */
  range: readonly [least: number, most: number];
  byDefault?: (settings: Settings) => number;
}

export interface LimitNote {
  line: number;
  text: string;
}

const cpuSeconds = (settings: Settings): number => amountOf(settings, 'max_cpu_seconds') ?? 60;

/** One limit of ours often covers more than autotest's does, such as all files and not one. Those are never lowered. */
const LIMITS: Readonly<Record<string, AutotestLimit>> = {
  max_cpu_seconds: { field: 'cpu_seconds', unit: 1, range: [1, 600], byDefault: cpuSeconds },
  max_real_seconds: { field: 'wall_seconds', unit: 1, range: [1, 600], byDefault: (one) => 20 * cpuSeconds(one) },
  max_file_size_bytes: { field: 'files_kb', unit: KIB, range: [8000, 65536], byDefault: () => 8000 * KIB },
  max_rss_bytes: { field: 'memory_mb', unit: MIB, range: [256, 16384] },
  max_stdout_bytes: { field: 'output_kb', unit: KIB, range: [16, 256] },
  max_processes: { field: 'processes', unit: 1, range: [32, 128] },
  max_stderr_bytes: { unit: MIB, range: [32, 32] },
  max_stack_bytes: { unit: MIB, range: [8, 8] },
  max_open_files: { unit: 1, range: [512, 512] },
};

export const DEFAULT_LIMITS_NOTE =
  "autotest's defaults for the stack, memory and processes are not carried over. A lab has 8 MB of stack, not 32. " +
  'For more than 256 MB or 32 processes, set memory_mb or processes under limits.';

export function isLimit(name: string): boolean {
  return Object.hasOwn(LIMITS, name);
}

export function checkLimits(settings: Settings): void {
  const odd = Object.keys(LIMITS).find((name) => Number.isNaN(amountOf(settings, name)));
  if (odd !== undefined) throw new LeftOut(`${odd} must be a whole number. Correct it.`, settings.lineOf(odd));
}

/** The lab gets the largest of each, and a note for each line that asks for another. */
export function limitsOf(tests: readonly Settings[]): { limits: Record<string, string>; notes: LimitNote[] } {
  const limits: Record<string, string> = {};
  const notes: LimitNote[] = [];
  for (const [name, { field, unit, range, byDefault }] of Object.entries(LIMITS)) {
    const asked = tests.flatMap((test) => amountOf(test, name) ?? byDefault?.(test) ?? []);
    if (asked.length === 0) continue;
    const [least, most] = range;
    const given = Math.min(most, Math.max(least, Math.ceil(Math.max(...asked) / unit)));
    if (field !== undefined) limits[field] = String(given);
    for (const test of tests) {
      const own = amountOf(test, name);
      if (own === undefined || Math.ceil(own / unit) === given) continue;
      const instead = field === undefined ? `grade always allows ${given * unit}` : `Every case has ${field}: ${given}`;
      notes.push({ line: test.lineOf(name), text: `${name}=${test.text(name)} is not carried over. ${instead}.` });
    }
  }
  return { limits, notes };
}

function amountOf(settings: Settings, name: string): number | undefined {
  if (!settings.all.has(name)) return undefined;
  const amount = /^\d+$/.test(settings.text(name)) ? Number(settings.text(name)) : Number.NaN;
  return amount === 0 && name.endsWith('_seconds') ? Number.POSITIVE_INFINITY : amount;
}
