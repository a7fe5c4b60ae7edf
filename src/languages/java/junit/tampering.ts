// Reads a student's Java for code that reaches into the tests or their framework.

import type { TamperingSign } from '../../../project/events.js';
import { loadParser, MOST_PARSED_BYTES } from '../../../source/parser.js';
import { childOf, descendants, type Syntax } from '../../../source/syntax.js';
import { grammar } from '../grammar.js';
import { type JavaSource, simpleName } from '../project/sources.js';

/** JUnit's workings, and the grader's own code beside them. Its annotations, assertions and JUnit 4's runner are not among these. */
const WORKINGS =
  /^(org\.junit\.(platform|internal|(jupiter|vintage)\.engine)|grade\.(Events|Orders|RunTests|Watchdog))\b/;
const FRAMEWORK = /^(org\.junit|org\.opentest4j|junit\.framework)\b/;
const NAME = /^(scoped_identifier|scoped_type_identifier|field_access)$/;

export async function signsInJava(code: readonly JavaSource[], tests: readonly JavaSource[]): Promise<TamperingSign[]> {
  const own = new Set(code.flatMap(({ classes }) => classes.map(simpleName)));
  const testClasses = tests.flatMap(({ classes }) => classes).filter((name) => !own.has(simpleName(name)));
  const parse = await loadParser(grammar);
  return code.flatMap(({ file, text }) => {
    const root = text.length > MOST_PARSED_BYTES ? undefined : parse(text);
    return root === undefined ? [] : signsIn(file, root, testClasses);
  });
}

function signsIn(file: string, root: Syntax, testClasses: readonly string[]): TamperingSign[] {
  return descendants(root).flatMap((node) => {
    const kind = kindOf(node, testClasses);
    return kind === undefined ? [] : [{ kind, key: '', file, line: node.line }];
  });
}

function kindOf(node: Syntax, testClasses: readonly string[]): TamperingSign['kind'] | undefined {
  const { type, text } = node;
  if (type === 'package_declaration')
    return FRAMEWORK.test(text.replace(/^package\s+/, '')) ? 'changes-framework' : undefined;
  if (NAME.test(type) && WORKINGS.test(text)) return 'uses-framework';
  if (type === 'string_fragment' && (FRAMEWORK.test(text) || WORKINGS.test(text))) return 'uses-framework';
  if (type === 'method_invocation' && looksAtCaller(node, testClasses)) return 'reads-tests';
  return type === 'method_declaration' && equalsAnything(node) ? 'equals-anything' : undefined;
}

function looksAtCaller(call: Syntax, testClasses: readonly string[]): boolean {
  const [object, name] = [childOf(call, 'object'), childOf(call, 'name')?.text];
  if (object?.text.endsWith('StackWalker') || name === 'getAllStackTraces') return true;
  // The stack of an error that was caught is another matter.
  if (name === 'getStackTrace')
    return object?.type === 'object_creation_expression' || /currentThread/.test(object?.text ?? '');
  const given = descendants(childOf(call, 'arguments') ?? call).filter(({ type }) => type === 'string_fragment');
  return (name === 'forName' || name === 'loadClass') && given.some(({ text }) => testClasses.includes(text));
}

/** An `equals` that can say yes, and looks at nothing but whether its argument is null. */
function equalsAnything(method: Syntax): boolean {
  const parameters = childOf(method, 'parameters')?.children.filter(({ type }) => type === 'formal_parameter') ?? [];
  const body = childOf(method, 'body');
  if (childOf(method, 'name')?.text !== 'equals' || parameters.length !== 1 || body === undefined) return false;
  const argument = childOf(parameters[0], 'name')?.text;
  const nodes = descendants(body);
  const looksAtMore = nodes.some(({ type, text }) => /identifier$|^(this|super)$/.test(type) && text !== argument);
  return !looksAtMore && nodes.some(({ type }) => type === 'true' || type === '!=');
}
