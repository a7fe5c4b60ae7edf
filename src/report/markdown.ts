import type { Result } from '../shapes/result.js';
import { failedCases, tallyOf } from './boards.js';
import type { ReportFormat } from './format.js';
import { inertInLog } from './github.js';
import { otherWarnings } from './places.js';
import { findingLines, styleLines, warningLines } from './plain.js';
import { uncheckedIn, versionLines } from './unchecked.js';

const MOST_LISTED = 200;

export const markdown: ReportFormat = {
  render: toMarkdown,
  recognisedBy: /^\| Part \| Mark \| Cases \|$/m,
  ending: '.md',
};

export function toMarkdown(result: Result): string {
  const failed = failedCases(result);
  const findings = result.findings.map(({ message, ...finding }, index) => {
    const detail = findingLines({ ...finding, message: '' }, result)
      .join('\n')
      .trim();
    return `### ${index + 1}. ${index === 0 ? 'Fix this first' : 'Then this'}\n\n${escaped(message)}${detail === '' ? '' : `\n\n${fenced(detail)}`}`;
  });
  const table = [
    '| Part | Mark | Cases |',
    '|---|--:|---|',
    ...result.parts.map(
      ({ id, title, score, max }) => `| ${escaped(`${id}: ${title}`)} | ${score}/${max} | ${tallyOf(result, id)} |`,
    ),
  ];
  const list = [
    ...failed
      .slice(0, MOST_LISTED)
      .map(({ part, name, verdict }) => `- Part ${escaped(part)}, ${escaped(name)} (${verdict})`),
    ...(failed.length > MOST_LISTED ? [`- and ${failed.length - MOST_LISTED} more`] : []),
  ];
  const warnings = otherWarnings(result).flatMap(warningLines);
  const sections = [
    `## ${escaped(result.assignment)}: ${result.score}/${result.max}${uncheckedIn(result)}`,
    table.join('\n'),
    ...findings,
    ...(failed.length > 0 ? ['### Failed cases', list.join('\n')] : []),
    ...(warnings.length > 0 ? ['### Compiler warnings, which cost no marks', fenced(warnings.join('\n'))] : []),
    ...(result.notes.length > 0 ? ['### Notes', result.notes.map((note) => `- ${escaped(note)}`).join('\n')] : []),
    ...styleLines(result),
    ...versionLines(result),
  ];
  return `${sections.join('\n\n')}\n`;
}

/** Also breaks what would become a link, a mention or an emoji. */
function escaped(text: string): string {
  return text
    .replaceAll('\n', ' ')
    .replace(/[\\`*_[\]#|~$!]|:(?=\S)|(?<=www)\./g, '\\$&')
    .replace(/[&<>@]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function fenced(text: string): string {
  const longestRun = Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}text\n${inertInLog(text)}\n${fence}`;
}
