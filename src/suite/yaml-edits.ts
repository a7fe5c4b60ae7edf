import { Document, isAlias, isCollection, isMap, isNode, isScalar, isSeq, type Node, Scalar, visit } from 'yaml';
import { type Edit, takesAnyText } from '../shared/edits.js';
import { GradeError } from '../shared/errors.js';
import type { YamlFile, YamlPath } from './yaml.js';

type File = YamlFile<unknown>;

/** Every value is quoted, but for small numbers, and for plain lines of text, which read better as a block. */
export function toYaml(value: unknown, { isFlow = false, isAscii = false } = {}): string {
  const document = new Document(value, { schema: 'failsafe', flow: isFlow, aliasDuplicateObjects: false });
  visit(document, {
    Scalar(key, scalar) {
      const isLines =
        !isFlow && /^[!-~](?:[ -~]*[!-~])?\n(?:(?:[ -~]*[!-~])?\n)*[ -~]*[!-~]\n$/.test(String(scalar.value));
      const isPlain = /^([1-9]\d{0,2}|0|true)$/.test(String(scalar.value));
      if (key !== 'key' && !isPlain) scalar.type = isLines ? Scalar.BLOCK_LITERAL : Scalar.QUOTE_DOUBLE;
    },
  });
  const text = document.toString({ lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
  // The reader takes a no-break space for a space.
  const needsEscape = isAscii ? /[^\n -~]/g : /[\x7f-\xa0\u2028\u2029\ufeff]/g;
  return text.replace(needsEscape, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Sets fields of the map at a path. */
export function setFields(file: File, at: YamlPath, fields: Readonly<Record<string, unknown>>): Edit[] {
  const map = nodeAt(file, at);
  if (!isMap(map))
    throw new GradeError(
      `${file.locate(at)}: output cannot be stored through a merge key. Write this run out in full.`,
    );
  return Object.entries(fields).flatMap(([name, value]) => {
    const pair = map.items.find(({ key }) => isScalar(key) && key.value === name);
    const written = layOut(file, map, { [name]: value });
    const old = pair?.value;
    // Item by item, so that the comments between them stay.
    if (isSeq(old) && Array.isArray(value) && old.items.length === value.length)
      return old.items.flatMap((item, index) =>
        isNode(item) && !(isScalar(item) && item.value === value[index])
          ? [{ start: startOf(item), end: endOf(file, item), text: toYaml(value[index], { isFlow: true }).trimEnd() }]
          : [],
      );
    if (pair === undefined || !isNode(pair.key)) return [addTo(file, map, written)];
    const end = endOf(file, isNode(old) ? old : pair.key);
    // A comment after a block of text would become part of it.
    return [{ start: startOf(pair.key), end: /: \|/.test(written) ? endOfLine(file, end) : end, text: written }];
  });
}

/** Takes these items out of a list, which must keep at least one. */
export function removeItems(file: File, at: YamlPath, indexes: readonly number[]): Edit[] {
  const list = nodeAt(file, at);
  const items = isSeq(list) ? list.items.filter(isNode) : [];
  const { text } = file.source;
  const firstKept = items.findIndex((_, index) => !indexes.includes(index));
  return indexes.flatMap((index) => {
    const [before, item, after] = [items[index - 1], items[index], items[index + 1]];
    if (!isSeq(list) || item === undefined) return [];
    if (!list.flow)
      return [
        {
          start: text.lastIndexOf('\n', text.lastIndexOf('-', startOf(item) - 1)),
          end: endOfLine(file, endOf(file, item)),
          text: '',
        },
      ];
    return index < firstKept && after
      ? [{ start: startOf(item), end: startOf(after), text: '' }]
      : [{ start: endOf(file, before ?? item), end: endOf(file, item), text: '' }];
  });
}

/** Every comment in the file, or in the node at a path and just above it. */
export function commentsIn(file: File, at: YamlPath = []): string[] {
  const document = file.document();
  const node = nodeAt(file, at);
  const holder = nodeAt(file, at.slice(0, -1));
  // The parser gives the comment above a list's first item to the list.
  const above = at.at(-1) === 0 && isNode(holder) ? [holder.commentBefore] : [];
  const comments = at.length === 0 ? [document.commentBefore, document.comment] : above;
  if (isNode(node))
    visit(node, {
      Node: (_, inner) => void comments.push(inner.commentBefore, inner.comment),
    });
  return comments
    .flatMap((comment) => comment?.split('\n') ?? [])
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

export function appendItem(file: File, at: YamlPath, item: unknown): Edit {
  const list = nodeAt(file, at);
  if (!isSeq(list)) throw new GradeError(`${file.locate(at)}: nothing can be added here. Write the list out in full.`);
  return addTo(file, list, layOut(file, list, [item]));
}

function layOut(file: File, holder: Node & { flow?: boolean }, value: object): string {
  const text = toYaml(value, { isFlow: holder.flow, isAscii: !takesAnyText(file.source) }).trimEnd();
  const start = startOf(holder);
  const margin = ' '.repeat(start - file.source.text.lastIndexOf('\n', start) - 1);
  return holder.flow ? text.slice(1, -1) : text.replace(/\n(?=.)/g, `\n${margin}`);
}

function addTo(file: File, holder: Node & { flow?: boolean; items: unknown[] }, written: string): Edit {
  const { text } = file.source;
  const start = startOf(holder);
  if (holder.flow) {
    const last = holder.items.at(-1);
    const value = last instanceof Object && 'key' in last && 'value' in last ? (last.value ?? last.key) : last;
    const end = isNode(value) ? endOf(file, value) : start + 1;
    return { start: end, end, text: `${isNode(value) ? ', ' : ''}${written}` };
  }
  const end = endOfLine(file, endOf(file, holder));
  return { start: end, end, text: `\n${' '.repeat(start - text.lastIndexOf('\n', start) - 1)}${written}` };
}

function nodeAt(file: File, at: YamlPath): unknown {
  let node: unknown = file.document().contents;
  for (const key of at) {
    node = isCollection(node) ? node.get(key, true) : undefined;
    if (isAlias(node)) node = node.resolve(file.document());
  }
  return node;
}

function startOf(node: Node): number {
  return node.range?.[0] ?? 0;
}

/** Before the line end and the comments that the parser counts as the node's. */
function endOf(file: File, node: Node): number {
  const last: unknown = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  const inner = last instanceof Object && 'key' in last && 'value' in last ? (last.value ?? last.key) : last;
  if (isNode(inner)) return endOf(file, inner);
  const end = node.range?.[1] ?? 0;
  return file.source.text[end - 1] === '\n' ? end - 1 : end;
}

function endOfLine({ source: { text } }: File, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}
