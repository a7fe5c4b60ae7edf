import { meanBy } from 'es-toolkit';
import { lostParts } from './checks.mjs';

const NEAR = 2;

const isNear = ({ line }, mistakes) => mistakes.some((mistake) => Math.abs(mistake.line - line) <= NEAR);
export const firstLines = ({ findings }) => findings.flatMap(({ locations = [] }) => locations.slice(0, 1));

/** Whether the first location of some finding is near a mistake: `right`, `wrong`, or `none` where no finding has one. */
export function lineVerdict({ result, mistakes }) {
  const lines = firstLines(result);
  if (lines.length === 0) return 'none';
  return lines.some((location) => isNear(location, mistakes)) ? 'right' : 'wrong';
}

function share(items, holds) {
  const count = items.filter(holds).length;
  return items.length === 0 ? '-' : `${Math.round((100 * count) / items.length)}% (${count}/${items.length})`;
}

/** A subject's row of the table. The shares and times are of single mistakes. */
export function figuresOf({ subject, programs, passedOver }) {
  const singles = programs.filter(({ mistakes, result }) => mistakes.length === 1 && result !== undefined);
  const repairs = singles.flatMap(({ result, mistakes }) =>
    result.findings
      .flatMap(({ locations = [] }) => locations)
      .filter(({ basis }) => basis === 'repair')
      .map((location) => isNear(location, mistakes)),
  );
  const withSource = subject.isExecutable ? [] : singles;
  const times = singles.map(({ seconds }) => seconds);
  return {
    subject: subject.name,
    singles: singles.length,
    pairs: programs.filter(({ mistakes }) => mistakes.length === 2).length,
    unbuilt: passedOver.unbuilt,
    'no loss': passedOver.harmless,
    'one part': share(
      subject.isGame || subject.hasStages ? singles : [],
      ({ result }) => lostParts(result).length === 1,
    ),
    'repair near': share(repairs, Boolean),
    'right line': share(withSource, (one) => lineVerdict(one) === 'right'),
    'no line': share(withSource, (one) => lineVerdict(one) === 'none'),
    'mean s': times.length === 0 ? '-' : meanBy(times, Number).toFixed(1),
    'most s': times.length === 0 ? '-' : Math.max(...times).toFixed(1),
    broke: programs.filter(({ broken }) => broken.length > 0).length,
  };
}

export function table(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = lines[0].map((_, at) => Math.max(...lines.map((cells) => cells[at].length)));
  const padded = (cell, at) => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]));
  return lines.map((cells) => cells.map(padded).join('  ')).join('\n');
}
