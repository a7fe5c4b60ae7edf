import { grammarOf } from '../languages/index.js';
import type { Parsed } from './grammar.js';
import { loadParser, MOST_PARSED_BYTES, MOST_PARSING_MS } from './parser.js';
import type { SourceText } from './syntax.js';

/** Leaves out the files that have no grammar, are too large, or are too slow to parse. `beside` names the work's other files. */
export async function parseAll(sources: readonly SourceText[], beside: readonly string[] = []): Promise<Parsed[]> {
  const parsed: Parsed[] = [];
  const files = [...sources.map(({ file }) => file), ...beside];
  let msLeft = MOST_PARSING_MS;
  for (const source of sources) {
    const grammar = grammarOf(source.file, files);
    if (grammar === undefined || source.text.length > MOST_PARSED_BYTES || msLeft <= 0) continue;
    const parse = await loadParser(grammar);
    const began = Date.now();
    // One slow file leaves time for the others.
    const root = parse(source.text, began + msLeft / 2);
    msLeft -= Date.now() - began;
    if (root !== undefined) parsed.push({ ...source, grammar, root });
  }
  return parsed;
}
