import { setImmediate } from 'node:timers/promises';
import type { Remark } from '../../shapes/result.js';
import { byCodePoint, oneLine } from '../../shared/text.js';
import type { Parsed } from '../grammar.js';
import { parseAll } from '../parse.js';
import { starterLines } from '../starter.js';
import type { SourceText } from '../syntax.js';
import { commentedOutCode, functionComment, headerComment, todo } from './comments.js';
import { discouraging, globalVariable, longFunction, nesting, staticLocal, unused } from './design.js';
import { braces, indentation, indentWidth, longLine, tabs } from './layout.js';
import { asciiCode, constantName, magicNumber, mixedNaming, shortName } from './names.js';
import { repetition, unrolledLoop } from './repetition.js';
import type { Rule } from './rule.js';
import { RULE_IDS, type RuleId, STYLE_DEFAULTS, type StyleSettings } from './settings.js';

const LONGEST_REASON = 300;

const RULES: Readonly<Record<RuleId, Rule>> = {
  'header-comment': headerComment,
  'function-comment': functionComment,
  todo,
  'commented-out-code': commentedOutCode,
  unused,
  tabs,
  'indent-width': indentWidth,
  indentation,
  braces,
  'long-line': longLine,
  'magic-number': magicNumber,
  'ascii-code': asciiCode,
  'constant-name': constantName,
  'short-name': shortName,
  'mixed-naming': mixedNaming,
  'long-function': longFunction,
  nesting,
  repetition,
  'unrolled-loop': unrolledLoop,
  'global-variable': globalVariable,
  'static-local': staticLocal,
  goto: discouraging('goto_statement', 'goto', 'Use a loop, or a function that returns.'),
  switch: discouraging('switch_statement', 'switch', 'Use if and else if.'),
  'do-while': discouraging('do_statement', 'do', 'Use a while loop.'),
  ternary: discouraging('conditional_expression', '?:', 'Use if and else.'),
  break: discouraging('break_statement', 'break', "Put the reason to stop in the loop's condition."),
  continue: discouraging('continue_statement', 'continue', 'Put the rest of the loop inside an if.'),
};

/** The remarks on one submission's files, in the order of their lines. */
export async function remarksOn(
  sources: readonly SourceText[],
  starters: readonly SourceText[],
  settings: StyleSettings = {},
): Promise<Remark[]> {
  return settings === false ? [] : remarksOnParsed(await parseAll(sources), starters, settings);
}

export async function remarksOnParsed(
  own: readonly Parsed[],
  starters: readonly SourceText[],
  settings: StyleSettings = {},
): Promise<Remark[]> {
  if (settings === false) return [];
  const headers = own.some(({ grammar }) => grammar.name === 'c')
    ? await parseAll(starters.filter(({ file }) => file.endsWith('.h')))
    : [];
  const byFile: Remark[][] = [];
  for (const parsed of own)
    byFile.push(await remarksOnFile(parsed, [...own, ...headers], starterLines(parsed, starters), settings));
  return byFile.flat();
}

async function remarksOnFile(
  parsed: Parsed,
  all: readonly Parsed[],
  given: ReadonlySet<number>,
  settings: Exclude<StyleSettings, false>,
): Promise<Remark[]> {
  const lines = parsed.text.split('\n');
  const isOwn = (line: number): boolean => !given.has(line) && lines[line - 1]?.trim() !== '';
  if (!lines.some((_, index) => isOwn(index + 1))) return [];
  const remarksFor = (rule: RuleId): Remark[] => {
    const { check, advice, isGeneral } = RULES[rule];
    const setting = settings[rule] ?? STYLE_DEFAULTS[rule];
    if (setting === false || (parsed.grammar.name !== 'c' && !isGeneral)) return [];
    const limit = Number(setting === true ? STYLE_DEFAULTS[rule] : setting);
    return check({ ...parsed, lines, all, limit }).flatMap(({ line: first, until = first, reason }) => {
      let line = first;
      while (line <= until && !isOwn(line)) line++;
      return line > until
        ? []
        : [
            {
              rule,
              file: oneLine(parsed.file),
              line,
              message: `${oneLine(reason.slice(0, LONGEST_REASON))} ${advice}`,
            },
          ];
    });
  };
  const byRule: Remark[][] = [];
  for (const rule of RULE_IDS) {
    // Marking goes on beside this, and its runs must not wait for a whole file.
    await setImmediate();
    byRule.push(remarksFor(rule));
  }
  const distinct = new Map(byRule.flat().map((remark) => [JSON.stringify(remark), remark]));
  return [...distinct.values()].sort((left, right) => left.line - right.line || byCodePoint(left.rule, right.rule));
}
