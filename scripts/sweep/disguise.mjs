import { LANGUAGES, withEnding } from './languages.mjs';
import { declaredIn, edited, functionsIn, isMember, parse } from './syntax.mjs';

const wordsIn = (text) => text.match(/\w+/g) ?? [];

function renamed(source, language, kept) {
  const root = parse(source, language);
  // The parser does not look inside a macro, and `{ name }` is a property as well as a variable.
  const opaque = root.descendantsOfType(['preproc_arg', 'shorthand_property_identifier']);
  const fixed = new Set(['main', ...kept, ...opaque.flatMap(({ text }) => wordsIn(text))]);
  const own = new Set([...declaredIn(root).map(({ text }) => text), ...functionsIn(root).map(({ name }) => name)]);
  const uses = root
    .descendantsOfType('identifier')
    .filter((node) => own.has(node.text) && !fixed.has(node.text) && !isMember(node));
  return edited(
    source,
    uses.map(({ startIndex, endIndex, text }) => ({ start: startIndex, end: endIndex, to: `my_${text}` })),
  );
}

function laidOut(source, language) {
  const deeper = source.replace(/^ +/gm, '$&$&');
  if (language === 'python') return deeper.replace(/:\n/g, ':\n\n');
  return deeper.replace(/^( *)([^/#\n]*\)) \{$/gm, '$1$2\n$1{');
}

/** The same program with unused code, new names and another layout. Functions that `task` calls keep their names. */
export function disguised(source, language, task) {
  const kept = task.match(/\w+(?=\()/g) ?? [];
  return withEnding(laidOut(renamed(source, language, kept), language), language, LANGUAGES[language].unused);
}
