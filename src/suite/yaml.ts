import { minBy, once } from 'es-toolkit';
import { type Document, isAlias, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { cachedData } from '../run/cache.js';
import { GradeError, reasonOf } from '../shared/errors.js';
import { KIB, MIB, readTextFile, type TextFile } from '../shared/files.js';
import { VERSION } from '../shared/package.js';

export const MAX_FILE_BYTES = 4 * MIB;
/** Parsing such a file takes longer than running its cases, so what it holds is kept. */
const SLOW_TO_PARSE = 2 * KIB;

export type YamlPath = readonly PropertyKey[];

export interface YamlFile<Value> {
  path: string;
  source: TextFile;
  /** With places and comments. It is parsed when it is first wanted. */
  document(): Document;
  value: Value;
  /** `file:line:column` of a value, or of the nearest thing that holds it. */
  locate(at: YamlPath): string;
}

/** Every scalar is read as the text that was typed, so `0000000000000004` and `n` survive. */
export function readYaml<Value>(path: string, schema: z.ZodType<Value>): YamlFile<Value> {
  const source = readTextFile(path, MAX_FILE_BYTES);
  // Text that is pasted from a web page or a word processor has no-break spaces.
  const text = source.text.replaceAll('\u00a0', ' ');
  const marker = text.search(/^(<{7}|>{7})( |$)/m);
  if (marker >= 0)
    throw new GradeError(
      `${path}:${text.slice(0, marker).split('\n').length}: a merge has left two versions here, between <<<<<<< and >>>>>>>. Keep one, and remove the marker lines.`,
    );
  const lineCounter = new LineCounter();
  const document = once(() =>
    parseDocument(text, { schema: 'failsafe', merge: true, lineCounter, prettyErrors: false }),
  );
  const place = (offset: number): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${path}:${Math.max(line, 1)}:${Math.max(col, 1)}`;
  };
  const file = { path, source, document, locate: (at: YamlPath) => place(offsetOf(document(), at)) };
  const parse = (): unknown => valueIn(document(), place);
  // Written out, the aliases of an anchor could fill the disk.
  const isWorthKeeping = text.length >= SLOW_TO_PARSE && !/&\S/.test(text);
  return {
    ...file,
    value: check(file, schema, isWorthKeeping ? cachedData('yaml', [VERSION, text], parse) : parse(), []),
  };
}

function valueIn(document: Document, place: (offset: number) => string): unknown {
  const [syntaxError] = document.errors;
  if (syntaxError !== undefined) {
    const cause = syntaxError.code === 'MULTIPLE_DOCS' ? 'a file holds one document only' : syntaxError.message;
    throw new GradeError(`${place(syntaxError.pos[0])}: ${cause}. Correct the YAML there.`);
  }
  try {
    // A name with no value is empty text, in `{ a, b }` as in `a:`.
    const reviver = (_: unknown, value: unknown): unknown => value ?? '';
    return document.toJS({ maxAliasCount: 20000, reviver });
  } catch (error) {
    throw new GradeError(`${place(0)}: ${reasonOf(error)}. Correct the file's aliases.`);
  }
}

/** Parses part of a file, and turns the first problem into a message with its place. */
export function check<Value>(
  file: Pick<YamlFile<unknown>, 'locate'>,
  schema: z.ZodType<Value>,
  data: unknown,
  at: YamlPath,
): Value {
  const parsed = schema.safeParse(data, { reportInput: true, jitless: true });
  if (parsed.success) return parsed.data;
  // A misspelt name also shows up as a missing one, and the misspelling is the cause.
  const issues = parsed.error.issues.flatMap(inItsForm);
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  if (issue === undefined) throw parsed.error;
  const path = [...at, ...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  throw new GradeError(`${file.locate(path)}: ${explain(issue, path)}.`);
}

/** Of a field that has several forms, the problems in the form that was used. */
function inItsForm(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const forms = issue.code === 'invalid_union' ? issue.errors : [];
  const used = minBy(
    forms.filter(([first]) => first?.code !== 'invalid_type' || first.path.length > 0),
    ({ length }) => length,
  );
  return used?.map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function explain(issue: z.core.$ZodIssue, path: YamlPath): string {
  const name = path.findLast((key) => typeof key === 'string') ?? 'the file';
  if (issue.code === 'unrecognized_keys') return `"${name}" is not a known field. ${issue.message}`;
  if (issue.input === undefined) return `"${name}" is missing. Add it`;
  if (issue.code === 'invalid_value') return `${name} must be one of: ${issue.values.join(', ')}`;
  if (issue.code !== 'invalid_type') return `${name} ${issue.message}`;
  const kinds: Record<string, string> = { string: 'text on one line, in quotes if need be', array: 'a list' };
  const subject = typeof path.at(-1) === 'number' ? `each item of ${name}` : name;
  return `${subject} must be ${kinds[issue.expected] ?? 'a set of "name: value" lines'}`;
}

function offsetOf(document: Document, path: YamlPath): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    if (!isCollection(node)) break;
    const name = isMap(node) ? node.items.find((pair) => isScalar(pair.key) && pair.key.value === key)?.key : undefined;
    node = node.get(key, true);
    const marker = name ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}
