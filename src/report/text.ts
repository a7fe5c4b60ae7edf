import type { CaseResult, Result } from '../shapes/result.js';
import { caseLabel } from '../shared/text.js';
import { failedCases, tallyOf } from './boards.js';
import type { ReportFormat, TerminalOptions } from './format.js';
import { inertInLog } from './github.js';
import { otherWarnings } from './places.js';
import { type Colours, caseLines, findingLines, indent, NO_COLOURS, styleLines, warningLines, wrap } from './plain.js';
import { uncheckedIn, versionLines } from './unchecked.js';

const NAMED_FAILURES = 5;
const WARNINGS_SHOWN = 8;
const ORDER = ['Do this first:', 'After that:'];

interface TextOptions extends TerminalOptions {
  /** What to call the sum of the parts. */
  total?: string;
  /** Said in place of the marks. */
  withheld?: string;
}

export const text: ReportFormat = { render: toText, recognisedBy: /^Total for .* [\d.]+\/[\d.]+( +\(.*\))?$/m };

export function toText(result: Result, options: TextOptions = {}): string {
  const { colours = NO_COLOURS, verbose = false, total, withheld } = options;
  const findings = result.findings.map((finding, index) => {
    const [first = '', ...rest] = findingLines(finding, result, colours, verbose);
    const heading = result.findings.length > 1 ? ORDER.slice(index, index + 1) : [];
    return [...heading, `${index + 1}. ${first}`, ...indent(rest, '   ')];
  });
  const failed = failedCases(result);
  const inFull = (one: CaseResult): string[] => [
    colours.red(heading(one)),
    ...indent(caseLines(one, result.display, colours)),
  ];
  const diffed = failed.find(({ diff }) => diff !== undefined);
  const sections = [
    ...findings,
    ...(verbose ? failed.map(inFull) : [...(diffed ? [inFull(diffed)] : []), failureList(failed, result)]),
    warningList(result, verbose),
    [...result.notes, ...((verbose && result.methodNotes) || [])].flatMap((note) =>
      wrap(`Note: ${note}`).map((line, index) => (index === 0 ? line : `      ${line}`)),
    ),
    [
      ...versionLines(result),
      ...(withheld ? wrap(withheld) : partTable(result, colours, total)),
      ...styleLines(result),
    ],
  ];
  const paragraphs = sections.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
  return inertInLog(`${paragraphs.join('\n\n')}\n`);
}

export function warningList(result: Result, isWhole: boolean): string[] {
  const warnings = otherWarnings(result);
  const shown = isWhole ? warnings : warnings.slice(0, WARNINGS_SHOWN);
  const more =
    warnings.length > shown.length ? [`and ${warnings.length - shown.length} more (--verbose shows all)`] : [];
  return warnings.length === 0
    ? []
    : ['Compiler warnings, which cost no marks:', ...indent([...shown.flatMap(warningLines), ...more])];
}

function heading({ part, name, verdict, hidden }: CaseResult): string {
  return `${caseLabel(part, name)} (${hidden ? 'hidden, ' : ''}${verdict})`;
}

/** When one finding explains everything, a list of names would only bury it. */
function failureList(all: readonly CaseResult[], result: Result): string[] {
  const isUnwritten = (part: string): boolean => {
    const own = result.findings.filter((finding) => finding.part === part);
    return own.length > 0 && own.every((finding) => finding.isUnwritten);
  };
  const failed = all.filter(({ part, rule }) => !isUnwritten(part) && rule !== 'not-built');
  if (failed.length === 0 || (failed.length > NAMED_FAILURES && result.score === 0 && result.findings.length === 1))
    return [];
  const named = failed
    .toSorted((left, right) => Number(left.verdict === 'blocked') - Number(right.verdict === 'blocked'))
    .slice(0, NAMED_FAILURES);
  const more = failed.length - named.length;
  return [
    'Failed cases (to see them in full, add --verbose):',
    ...indent(named.map((one) => heading(one) + (one.hint ? `. Hint: ${one.hint}` : ''))),
    ...(more > 0 ? [`  and ${more} more`] : []),
  ];
}

function partTable(result: Result, colours: Colours, total = `Total for ${result.assignment}`): string[] {
  const rows = [
    ...result.parts.map((part) => ({
      ...part,
      name: `Part ${part.id}  ${part.title}`,
      tally: tallyOf(result, part.id),
    })),
    { name: total, score: result.score, max: result.max, tally: uncheckedIn(result).trim() },
  ];
  const nameWidth = Math.max(...rows.map(({ name }) => name.length));
  const markWidth = Math.max(...rows.map(({ score, max }) => `${score}/${max}`.length));
  return rows.map(({ name, score, max, tally }) => {
    const colour = score === max ? colours.green : score === 0 ? colours.red : colours.yellow;
    return `${name.padEnd(nameWidth)}  ${colour(`${score}/${max}`.padStart(markWidth))}  ${tally}`.trimEnd();
  });
}
