// Makes the copy of the tests that students are given. Visible tests also run from it, so code that reads its own tests
// finds no hidden one to print.
import { basename, extname } from 'node:path';
import type { FoundTest } from '../../project/events.js';
import type { Framework } from '../../project/framework.js';
import type { FileSet } from '../../project/space.js';
import { GradeError } from '../../shared/errors.js';
import { decodeText } from '../../shared/files.js';
import { oneLine } from '../../shared/text.js';
import { parseAll, type Syntax } from '../../source/parse.js';
import type { TestCase } from '../../suite/test-cases.js';
import { type Definition, definitionsIn } from './definitions.js';

/** The framework calls these by itself. */
const SET_UP_NAME = /^(setUp|tearDown|setup|teardown|pytest|__)/;
const SET_UP_SIGN = /@(\w+\.)*(Before\w*|After\w*|Rule|ClassRule|RegisterExtension|Override|Parameters?)\b|\bautouse\b/;
/** A JUnit 4 suite only lists other classes, the hidden ones among them. */
const SUITE_SIGN = /@(Suite\.)?SuiteClasses\b/;

/**
 * Without each hidden test, and each helper or file that only hidden tests name. Every line keeps its number.
 * A skipped test goes too, as it may be a hidden one that was switched off.
 */
export async function withoutHidden(
  tests: FileSet,
  cases: readonly TestCase[],
  skipped: readonly FoundTest[],
  framework: Framework,
): Promise<FileSet> {
  const hidden = cases.filter((one) => one.hidden);
  if (hidden.length === 0) return tests;
  const whole = new Map(
    [...tests].flatMap(([file, bytes]) => (framework.isSource(file) ? [[file, decodeText(bytes)]] : [])),
  );
  const definitions = (await parseAll([...whole].map(([file, text]) => ({ file, text })))).flatMap(definitionsIn);
  const secret = [...hidden.map(({ test }) => test), ...skipped];
  const files = new Map(
    [...cases.map(({ test }) => test), ...skipped].map((test) => [test, framework.fileOf(test, tests)]),
  );
  const definitionsOf = (test: FoundTest): Definition[] => {
    const named = definitions.filter(({ file, name }) => file === files.get(test) && name === test.method);
    const own = named.filter(({ owner }) => owner === classOf(test));
    return own.length > 0 ? own : named;
  };
  const shown = cases.filter((one) => !one.hidden).map(({ test }) => test);
  const kept = new Set(shown.flatMap(definitionsOf));
  const hasShown = (file: string): boolean => shown.some((test) => files.get(test) === file);
  const isTestFile = (file: string): boolean =>
    SUITE_SIGN.test(whole.get(file) ?? '') || secret.some((test) => files.get(test) === file);
  const isNamedElsewhere = (file: string): boolean =>
    [...whole].some(
      ([other, text]) => (hasShown(other) || !isTestFile(other)) && other !== file && wordsIn(text).has(stemOf(file)),
    );
  const texts = new Map([...whole].filter(([file]) => hasShown(file) || !isTestFile(file) || isNamedElsewhere(file)));
  const lost = hidden.find(({ test }) => texts.has(files.get(test) ?? '') && definitionsOf(test).length === 0);
  if (lost !== undefined)
    throw new GradeError(
      `The hidden test ${oneLine(lost.name)} is no plain function, so it cannot be cut out of its file. Put it in a file that holds only hidden tests.`,
    );

  const cut = new Set(secret.flatMap(definitionsOf).filter((one) => !kept.has(one)));
  const left = (): Map<string, string> =>
    new Map(
      [...texts].map(([file, text]) => [
        file,
        blank(
          text,
          [...cut].filter((one) => one.file === file),
          framework,
        ),
      ]),
    );
  const before = wordsIn([...whole.values()].join('\n'));
  for (let size = -1; size !== cut.size; ) {
    size = cut.size;
    const now = wordsIn([...left().values()].join('\n'));
    for (const one of definitions) {
      const inside = wordsIn(one.node.text).get(one.name) ?? 0;
      const hasLostAllUses = (before.get(one.name) ?? 0) > inside && (now.get(one.name) ?? 0) <= inside;
      const holdsKept = [...kept].some((test) => test.file === one.file && contains(one.node, test.node));
      if (hasLostAllUses && !holdsKept && !isSetUp(one)) cut.add(one);
    }
  }
  const visible = left();
  const [allText, visibleText] = [whole, visible].map((sources) => [...sources.values()].join('\n'));
  const isHiddenData = (file: string): boolean =>
    !!allText?.includes(basename(file)) && !visibleText?.includes(basename(file));
  return new Map([
    ...[...tests].filter(([file]) => !whole.has(file) && !isHiddenData(file)),
    ...[...visible].map(([file, text]) => [file, Buffer.from(text)] as const),
  ]);
}

/** The class whose source holds the test, as far as its framework tells. */
export function classOf({ holder, definedIn }: FoundTest): string | undefined {
  return definedIn.endsWith('.py') ? /::(\w+)$/.exec(holder)?.[1] : definedIn.split(/[.$]/).at(-1);
}

function blank(text: string, definitions: readonly Definition[], { language }: Framework): string {
  const outermost = definitions.filter(
    (one) => !definitions.some((other) => other !== one && contains(other.node, one.node)),
  );
  // A Python class must not be left with no statement.
  const filler = language === 'python' ? 'pass' : '';
  // One comment may stand beside one definition and above the next.
  const comments = [...new Set(outermost.flatMap((one) => one.comments))].filter(
    (comment) => !outermost.some(({ node }) => contains(node, comment)),
  );
  const pieces = [
    ...outermost.map(({ node }) => ({ ...node, filler })),
    ...comments.map((one) => ({ ...one, filler: '' })),
  ];
  return pieces
    .sort((left, right) => right.start - left.start)
    .reduce(
      (rest, { start, end, text: old, filler }) =>
        rest.slice(0, start) + filler + old.replace(/[^\n]/g, '') + rest.slice(end),
      text,
    );
}

function isSetUp({ name, node, kind }: Definition): boolean {
  return SET_UP_NAME.test(name) || (kind !== 'class' && SET_UP_SIGN.test(node.text));
}

function contains(outer: Syntax, inner: Syntax): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** How often each word stands in it, in strings too: JUnit names a source of parameters in one. */
function wordsIn(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of text.match(/[\p{L}\p{N}_$]+/gu) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function stemOf(file: string): string {
  return basename(file, extname(file));
}
