import type { Result } from '../result.js';

const MOST_ANNOTATIONS = 10;
const MESSAGE_LENGTH = 1000;

/** The runner obeys `::` after leading spaces, and `##[` anywhere in a line. */
export function inertInLog(text: string): string {
  return text.replace(/^([^\S\n]*):(?=:)/gm, '$1\\:').replaceAll('##[', '##\\[');
}

/** Workflow commands that mark the lines of build and memory errors. */
export function toAnnotations(result: Result): string {
  const locations = result.findings.flatMap(({ fault = 'grade', locations = [] }) =>
    locations.map((location) => ({ ...location, fault })),
  );
  return locations
    .slice(0, MOST_ANNOTATIONS)
    .map(({ file, line, message, fault }) => {
      return `::error file=${property(file)},line=${line},title=${property(fault)}::${data(message.slice(0, MESSAGE_LENGTH))}\n`;
    })
    .join('');
}

function data(text: string): string {
  return inertInLog(text).replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
}

function property(text: string): string {
  return data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}
