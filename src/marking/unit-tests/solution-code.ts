// Finds copies of the solution's functions among the tests, whatever has been renamed in them.
import type { Submitted } from '../../project/submitted.js';
import type { Parsed } from '../../source/grammar.js';
import { parseAll } from '../../source/parse.js';
import { readSources } from '../../source/read.js';
import { childOf, descendants, isComment, type SourceText, type Syntax } from '../../source/syntax.js';

const FUNCTION = /^(method_declaration|constructor_declaration|function_definition|lambda)$/;
/** A body with none of these only fetches or stores a value, as any helper may. */
const WORK =
  /^(\w*_operator|(binary|unary|update|ternary|conditional)_expression|\w*comprehension|(if|\w*for|while|switch)_statement|call|method_invocation|subscript)$/;

/** Those of the tests' files that hold a function of the solution. One that the starter has too is no secret. */
export async function filesWithSolutionCode(
  tests: readonly Parsed[],
  solution: Submitted,
  starters: readonly SourceText[],
): Promise<string[]> {
  const given = new Set((await parseAll(starters)).flatMap(bodiesIn));
  const own = (await parseAll(readSources(solution.folder, solution.files))).flatMap(bodiesIn);
  const secret = new Set(own.filter((body) => !given.has(body)));
  return tests.filter((parsed) => bodiesIn(parsed).some((body) => secret.has(body))).map(({ file }) => file);
}

function bodiesIn({ root }: Parsed): string[] {
  return descendants(root).flatMap((node) => {
    const body = FUNCTION.test(node.type) ? childOf(node, 'body') : undefined;
    return body && descendants(body).some(({ type }) => WORK.test(type)) ? [formOf(node, body)] : [];
  });
}

/** Its tokens, with each variable numbered in the order of its first use. */
function formOf(definition: Syntax, body: Syntax): string {
  const isDocstring = ({ type, children }: Syntax): boolean =>
    type === 'expression_statement' && children[0]?.type === 'string';
  const statements = body.type === 'block' ? body.children.filter((one) => !isDocstring(one)) : [body];
  const tokens = statements.flatMap(descendants).filter((node) => node.children.length === 0 && !isComment(node));
  const variables: string[] = [];
  // What it calls, apart from itself, says what it does.
  const called = new Set(tokens.filter((_, index) => tokens[index + 1]?.text.startsWith('(')).map(({ text }) => text));
  called.delete(childOf(definition, 'name')?.text ?? '');
  const forms = tokens.map(({ type, text }) => {
    if (type !== 'identifier' || called.has(text)) return text;
    if (!variables.includes(text)) variables.push(text);
    return `#${variables.indexOf(text)}`;
  });
  return forms.filter((form) => !['return', '{', '}', ';'].includes(form)).join(' ');
}
