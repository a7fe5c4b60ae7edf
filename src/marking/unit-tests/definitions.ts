import type { Parsed } from '../../source/grammar.js';
import { childOf, descendants, lastLineOf, type Syntax } from '../../source/syntax.js';

const FUNCTION = /^(method_declaration|constructor_declaration|function_definition)$/;
const CLASS = /^(class|enum|record|interface)_(declaration|definition)$/;
const CALL = /^(method_invocation|call|object_creation_expression|method_reference)$/;

/** A function, a class or a variable that a file or a class defines. */
export interface Definition {
  file: string;
  name: string;
  kind: 'function' | 'class' | 'variable';
  /** The name of the class that it lies in. */
  owner?: string;
  /** With its annotations or decorators. */
  node: Syntax;
  /** That of its name. */
  line: number;
  lastLine: number;
}

export function definitionsIn({ file, root }: Parsed): Definition[] {
  const within = (body: Syntax | undefined, owner?: string): Definition[] =>
    (body?.children ?? []).flatMap((node) => {
      if (node.type === 'enum_body_declarations') return within(node, owner);
      const defined = childOf(node, 'definition') ?? node;
      const kind = kindOf(defined);
      const name = kind === 'variable' ? variableIn(defined) : childOf(defined, 'name');
      if (name === undefined) return [];
      const own: Definition = {
        file,
        name: name.text,
        kind,
        owner,
        node,
        line: name.line,
        lastLine: lastLineOf(node),
      };
      return kind === 'class' ? [own, ...within(childOf(defined, 'body'), name.text)] : [own];
    });
  return within(root);
}

/** The names that it calls, each with its line. A constructor has the name of its class. */
export function callsIn({ node }: Definition): { name: string; line: number }[] {
  return descendants(node)
    .filter(({ type }) => CALL.test(type))
    .flatMap((call) => {
      const called = childOf(call, 'name') ?? childOf(call, 'function') ?? childOf(call, 'type') ?? call;
      const name = /([\p{L}\p{N}_$]+)(<.*>)?$/u.exec(called.text)?.[1];
      return name === undefined ? [] : [{ name, line: call.line }];
    });
}

function kindOf({ type }: Syntax): Definition['kind'] {
  if (FUNCTION.test(type)) return 'function';
  return CLASS.test(type) ? 'class' : 'variable';
}

function variableIn(node: Syntax): Syntax | undefined {
  const declarators = node.children.filter(({ field }) => field === 'declarator');
  if (node.type === 'field_declaration') return declarators.length === 1 ? childOf(declarators[0], 'name') : undefined;
  const assignment = node.type === 'assignment' ? node : node.children.find(({ type }) => type === 'assignment');
  const left = childOf(assignment, 'left');
  return left?.type === 'identifier' ? left : undefined;
}
