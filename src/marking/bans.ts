import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Program } from '../build/program.js';
import { grammarOf, languageOf, languagesWith } from '../languages/index.js';
import type { Doubt, Finding } from '../shapes/result.js';
import { GradeError, SubmissionError } from '../shared/errors.js';
import { decodeText } from '../shared/files.js';
import { oneLine, roundMark } from '../shared/text.js';
import { type BanUnit, findUses, type Use } from '../source/bans/uses.js';
import { loadParser, MOST_PARSED_BYTES } from '../source/parser.js';
import { starterLines } from '../source/starter.js';
import type { Assignment } from '../suite/assignment.js';
import { startersOf } from '../suite/kit.js';

const MOST_LOCATIONS = 5;

export interface OwnCode {
  folder: string;
  files: readonly string[];
  /** Whether the course calls its functions, so that a main of the student's own does not count. */
  hasOwnMain: boolean;
}

export function ownCodeOf({ source, names, used = [] }: Program): OwnCode | undefined {
  if (source === undefined) return undefined;
  const { calls, driver } = source.recipe;
  const files = [...new Set(used.map((name) => names?.get(name) ?? name))];
  return { folder: source.folder, files, hasOwnMain: calls !== undefined || driver !== undefined };
}

/** Where the student's own code uses what is banned. Lines that came with the starter are not theirs. */
export async function findBannedUses(
  code: OwnCode | undefined,
  assignment: Assignment,
): Promise<{ uses: Use[]; doubts: Doubt[] }> {
  const { banned = [] } = assignment;
  if (banned.length === 0 || code === undefined) return { uses: [], doubts: [] };
  const units: BanUnit[] = [];
  const given = new Map<string, Set<number>>();
  for (const file of code.files) {
    const text = decodeText(readFileSync(join(code.folder, file)));
    const grammar = grammarOf(file, code.files);
    if (grammar === undefined)
      throw new GradeError(
        `${assignment.locate(['banned'])}: bans can be checked only in ${languagesWith((language) => language.grammar)}, and not in ${languageOf(file)?.name ?? oneLine(file)}. Remove banned.`,
      );
    const parse = await loadParser(grammar);
    const root = text.length > MOST_PARSED_BYTES ? undefined : parse(text);
    if (root === undefined)
      throw new SubmissionError(
        `${file} is too large to be checked for what the task bans. Remove what is not needed.`,
      );
    units.push({ file, text, grammar, root, parse });
    given.set(file, starterLines({ file, text }, startersOf(assignment)));
  }
  const found = findUses(units, banned, code.hasOwnMain).filter(({ file, line }) => !given.get(file)?.has(line));
  const uses = found.filter(({ isUnsure }) => !isUnsure);
  const doubts = found.map(
    ({ banned: name, file, line }): Doubt => ({
      cause: 'ban',
      reason:
        name === 'recursion'
          ? `${file}:${line} makes a call that may be recursion, or may be of another function of that name`
          : `${file}:${line} calls ${name}, which may be the student's own or the one that is banned`,
    }),
  );
  return { uses, doubts: uses.length > 0 || assignment.ban_share === 0 ? [] : doubts.slice(0, 1) };
}

export function toBanFinding(uses: readonly Use[], { ban_share = 1 }: Assignment): Finding {
  const cost =
    ban_share === 1 ? 'all the marks' : ban_share === 0 ? 'no marks' : `${roundMark(100 * ban_share)}% of the marks`;
  const words = [...new Set(uses.map(({ banned }) => banned))];
  const firsts = words.flatMap((word) => uses.find(({ banned }) => banned === word) ?? []);
  return {
    fault: 'banned',
    message: `The program uses ${oneLine(words.join(' and '))}, which this task does not allow. That costs ${cost}.`,
    hint: 'Solve the task without it.',
    explains: 0,
    locations: [...new Set([...firsts, ...uses])]
      .slice(0, MOST_LOCATIONS)
      .map(({ banned, file, line }) => ({ file, line, basis: 'seen', message: `This line uses ${oneLine(banned)}.` })),
  };
}
