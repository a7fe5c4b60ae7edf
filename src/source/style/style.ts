import { setImmediate } from 'node:timers/promises';
import { grammarOf, sourceLanguageOf } from '../../languages/index.js';
import type { Remark } from '../../shapes/result.js';
import { byCodePoint, oneLine } from '../../shared/text.js';
import type { Parsed } from '../grammar.js';
import { parseAll } from '../parse.js';
import { starterLines } from '../starter.js';
import type { SourceText } from '../syntax.js';
import { RULE_IDS, STYLE_DEFAULTS, type StyleRuleId, type StyleSettings } from './settings.js';

const LONGEST_REASON = 300;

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
  const files = own.map(({ file }) => file);
  const isHeaderOfWork = ({ file }: SourceText): boolean =>
    !sourceLanguageOf(file) && own.some(({ grammar }) => grammar === grammarOf(file, files));
  const headers = await parseAll(starters.filter(isHeaderOfWork), files);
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
  const remarksFor = (rule: StyleRuleId): Remark[] => {
    const { check, advice } = parsed.grammar.style[rule] ?? {};
    const setting = settings[rule] ?? STYLE_DEFAULTS[rule];
    if (setting === false || check === undefined) return [];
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
