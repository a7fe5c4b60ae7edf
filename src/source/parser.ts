import { createRequire } from 'node:module';
import { join } from 'node:path';
import { GradeError, reasonOf } from '../shared/errors.js';
import { PACKAGE_ROOT } from '../shared/package.js';
import type { Grammar } from './grammar.js';
import type { Parse } from './syntax.js';
import { parseBy } from './syntax-tree.js';

/** A larger file is data, or was generated. */
export const MOST_PARSED_BYTES = 500000;

/** For all the files of a submission. Usual ones take a hundredth of this. */
export const MOST_PARSING_MS = 3000;
/** The parser can take minutes over a line that is much longer. */
const LONGEST_LINE = 50000;
/** No shorter file can be very slow, so a busy machine never costs it its parse. */
const ALWAYS_PARSED = 30000;
const SAMPLE = 4096;

const FOLDER = join(PACKAGE_ROOT, 'dist', 'parsers');
const parsers = new Map<string, Promise<Parse>>();
let hasFewFiles = false;
let failure: string | undefined;
let started: Promise<typeof import('web-tree-sitter')> | undefined;

/**
 * For a process of our own that reads one submission: V8 would spend longer optimising the parser than running it.
 * Without this, `grade style` takes 1.5 to 2 times the processor time.
 */
export function expectFewFiles(): void {
  hasFewFiles = true;
}

/** A parser takes a moment to load, so only those who read source pay for it. */
export function loadParser({ name }: Pick<Grammar, 'name'>): Promise<Parse> {
  const parser = parsers.get(name) ?? load(name);
  parsers.set(name, parser);
  return parser;
}

/** For work that can go on without it, as marking can. */
export function canParse(): Promise<boolean> {
  started ??= start();
  return started.then(
    () => true,
    () => false,
  );
}

/** What to tell the user, once something has had to go without the parser. */
export function parserNotices(): string[] {
  return failure === undefined
    ? []
    : [`${failure} No mark depends on it, but style remarks, similarity and some of the lines to look at do.`];
}

/** A program or a picture under the name of a source file. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  const odd = sample.match(/[^\P{Cc}\s]|[\p{Co}\p{Cn}\ufffd]/gu)?.length ?? 0;
  return odd > 8 && odd > sample.length / 25;
}

async function load(name: string): Promise<Parse> {
  started ??= start();
  const library = await started;
  const parser = new library.Parser();
  parser.setLanguage(await library.Language.load(join(FOLDER, `tree-sitter-${name}.wasm`)));
  return (text, deadline = Date.now() + MOST_PARSING_MS) => {
    if (isBinary(text) || hasLongLine(text)) return undefined;
    return parseBy(text.length <= ALWAYS_PARSED ? Number.POSITIVE_INFINITY : deadline, parser, text);
  };
}

async function start(): Promise<typeof import('web-tree-sitter')> {
  const library: typeof import('web-tree-sitter') = createRequire(import.meta.url)(join(FOLDER, 'web-tree-sitter.cjs'));
  // Not sooner, as Node's own modules load more slowly once a flag has changed.
  if (hasFewFiles) (await import('node:v8')).setFlagsFromString('--wasm-tiering-budget=2000000000');
  try {
    await library.Parser.init();
  } catch (error) {
    failure = `The parser of source code cannot start (${reasonOf(error)}). If "ulimit -v" is set, lift it.`;
    throw new GradeError(failure);
  }
  return library;
}

function hasLongLine(text: string): boolean {
  return text.length > LONGEST_LINE && text.split('\n').some(({ length }) => length > LONGEST_LINE);
}
