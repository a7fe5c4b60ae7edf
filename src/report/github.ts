import type { Result } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';

/** Of each level. */
const MOST_ANNOTATIONS = 10;
const MESSAGE_LENGTH = 1000;

/** The runner obeys `::` after leading spaces, and `##[` anywhere in a line. */
export function inertInLog(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, '$1\\:').replaceAll('##[', '##\\[');
}

/** Workflow commands. A finding's likeliest line is an error, and its other leads are notices. */
export function toAnnotations({ findings, warnings = [] }: Result): string {
  const located = findings.flatMap(({ fault = 'grade', locations = [], message, log }) =>
    locations.map((location, rank) => ({
      ...location,
      title: fault,
      level: rank === 0 || log ? 'error' : 'notice',
      message: log ? location.message : `${rank === 0 ? message : 'Another place to look.'}\n${location.message}`,
    })),
  );
  const all = [...located, ...warnings.map((warning) => ({ ...warning, title: 'compiler warning', level: 'warning' }))];
  return [...groupBy(all, ({ level }) => level).values()]
    .flatMap((ofLevel) => ofLevel.slice(0, MOST_ANNOTATIONS))
    .map(({ level, file, line, message, title }) => {
      return `::${level} file=${property(file)},line=${line},title=${property(title)}::${data(message.slice(0, MESSAGE_LENGTH))}\n`;
    })
    .join('');
}

function data(text: string): string {
  return inertInLog(text).replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
}

function property(text: string): string {
  return data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}
