import { argumentsOf, withNamesSwapped, withOtherTarget, withSumsSwapped } from '../../../source/mutate/variables.js';
import { childOf, rewritten, type Syntax } from '../../../source/syntax.js';
import type { MutationKind, Site } from '../../../source/trace/sites.js';
import { idiom } from '../idiom.js';
import { type Macros, tokensOf, type Variable } from '../names.js';
import {
  asComparison,
  asTextComparison,
  forMutators,
  otherVariables,
  variableNamed,
  WHOLE_NUMBER,
  withOperandsSwapped,
  withOtherOperator,
} from './alternatives.js';
import type { Sites } from './sites.js';

/** Where an expression stands. */
export interface ExpressionSetting {
  sites: Sites;
  macros: Macros;
  /** Its mutations belong to this. */
  site: Site;
  /** The variables in scope, the nearest last. */
  scope: readonly Variable[];
}

/** Counts each simple test of a condition, and lets a run force it. */
export function instrumentTest(node: Syntax, setting: ExpressionSetting): string {
  const operator = childOf(node, 'operator')?.text;
  const operand = (child: Syntax): string => (isOperand(child) ? instrumentTest(child, setting) : child.text);
  if (node.type === 'parenthesized_expression' || operator === '!') return rewritten(node, operand);
  if (operator === '&&' || operator === '||')
    return either(setting, 'other-operator', withOtherOperator(node, setting.scope), rewritten(node, operand));
  const { sites, site: holder } = setting;
  const position = { file: holder.file, inFunction: holder.inFunction, parent: holder.index };
  const site = sites.add('test', node, position);
  const own = { ...setting, site };
  const value = either(own, 'other-operator', asComparison(node), instrumentValue(node, own));
  const [whenFalse, whenTrue] = site.points;
  const forced = sites.mutation(site, 'always-false', { needs: whenTrue });
  sites.mutation(site, 'always-true', { needs: whenFalse });
  sites.mutation(site, 'negated');
  return `gradeTest(${site.index},${forced},!!(${value}))`;
}

/** Lets a run change a number by one, or use another variable or operator, as a beginner's slip does. */
export function instrumentValue(node: Syntax, setting: ExpressionSetting): string {
  switch (node.type) {
    case 'identifier':
    case 'null':
      return instrumentName(node.text, setting);
    case 'number_literal':
    case 'true':
    case 'false':
      return /^(\d{1,9}|true|false)$/i.test(node.text) ? offByOne(node.text, [], setting) : node.text;
    case 'char_literal':
      return offByOne(node.text, [], setting);
    case 'subscript_expression':
    case 'field_expression':
      return instrumentPlace(node, setting);
    case 'call_expression':
      return instrumentCall(node, setting);
    case 'conditional_expression':
      return rewritten(node, (child) =>
        (child.field === 'condition' ? instrumentTest : instrumentValue)(child, setting),
      );
    case 'binary_expression':
    case 'update_expression':
    case 'assignment_expression':
      return instrumentOperation(node, setting);
    default:
      return /^(argument_list|(parenthesized|unary|pointer|cast|comma)_expression)$/.test(node.type)
        ? instrumentOperands(node, setting)
        : node.text;
  }
}

function instrumentOperation(node: Syntax, setting: ExpressionSetting): string {
  const { scope } = setting;
  const target = placeIn(node);
  const isSum = childOf(node, 'operator')?.text === '+';
  const alternatives: [MutationKind, string[]][] = [
    ['swapped-names', isSum ? withNamesSwapped(node, forMutators(scope)) : withOperandsSwapped(node, scope)],
    ['other-variable', target ? withOtherTarget(node, target, forMutators(scope)) : []],
    ['compared-as-text', asTextComparison(node, scope)],
    ['other-operator', withOtherOperator(node, scope)],
  ];
  const operands = instrumentOperands(node, setting);
  return alternatives.reduce((own, [change, others]) => either(setting, change, others, own), operands);
}

function instrumentOperands(node: Syntax, setting: ExpressionSetting): string {
  const place = placeIn(node);
  return rewritten(node, (child) => (child === place ? instrumentPlace : instrumentValue)(child, setting));
}

/** What it assigns to, or takes the address of. */
function placeIn(node: Syntax): Syntax | undefined {
  if (node.type === 'assignment_expression') return childOf(node, 'left');
  const needsPlace = node.type === 'update_expression' || childOf(node, 'operator')?.text === '&';
  return needsPlace ? childOf(node, 'argument') : undefined;
}

function instrumentCall(call: Syntax, setting: ExpressionSetting): string {
  const name = childOf(call, 'function')?.text ?? '';
  if (setting.macros.calls.has(name)) return call.text;
  const own = rewritten(call, (child) => (child.field === 'arguments' ? instrumentValue(child, setting) : child.text));
  if (!/^(m|c|re)alloc$/.test(name)) {
    const scope = forMutators(setting.scope);
    const swapped = [...withNamesSwapped(call, scope), ...withSumsSwapped(call, idiom.types.binary, scope)];
    return either(setting, 'swapped-names', swapped, own);
  }

  const given = argumentsOf(call).map(tokensOf);
  const size = given.at(-1);
  const larger = `${name}(${[...given.slice(0, -1), `32*(${size})+8`]})`;
  const enlarged = either(setting, 'larger-block', [larger], own);
  return either(setting, 'zeroed-block', name === 'malloc' ? [`calloc(1,${size})`] : [], enlarged);
}

/** Something that may be assigned to stays itself. Only its indexes can change, or change places. */
function instrumentPlace(node: Syntax, setting: ExpressionSetting): string {
  if (node.type === 'field_expression') return rewritten(node, (child) => instrumentPlace(child, setting));
  if (node.type !== 'subscript_expression') return node.text;
  const indexed = (subscript: Syntax, table: string, index: (own: string) => string): string =>
    rewritten(subscript, (child) =>
      child.field === 'index'
        ? index(instrumentValue(child, setting))
        : child.field === 'argument'
          ? table
          : child.text,
    );
  const row = childOf(node, 'argument') ?? node;
  const [table, first, second] = [childOf(row, 'argument'), childOf(row, 'index'), childOf(node, 'index')];
  if (!table || !first || !second)
    return indexed(node, row === node ? '' : instrumentPlace(row, setting), (own) => own);
  const swap = setting.sites.mutation(setting.site, 'swapped-names');
  const or = (other: Syntax) => (own: string) => `(gradeChosen[${swap}]?${tokensOf(other)}:(${own}))`;
  return indexed(node, indexed(row, instrumentPlace(table, setting), or(second)), or(first));
}

function instrumentName(name: string, setting: ExpressionSetting): string {
  const { scope, macros } = setting;
  const own = variableNamed(name, scope);
  if (name === 'NULL') {
    const pointers = otherVariables(name, scope, (type) => type.endsWith('*'));
    return either(
      setting,
      'other-variable',
      pointers.map((other) => `(void*)${other}`),
      name,
    );
  }
  if (own === undefined) return macros.numbers.has(name) ? offByOne(name, [], setting) : name;
  const alike = otherVariables(name, scope, (type) => type === own.type);
  return WHOLE_NUMBER.test(own.type) ? offByOne(name, alike, setting) : either(setting, 'other-variable', alike, name);
}

function offByOne(value: string, others: readonly string[], { sites, site }: ExpressionSetting): string {
  const first = sites.mutations(site, [
    'off-by-one',
    'off-by-one',
    ...others.map((): MutationKind => 'other-variable'),
  ]);
  return `gradeNumber(${[first, others.length, value, ...others]})`;
}

function either(
  { sites, site }: ExpressionSetting,
  change: MutationKind,
  others: readonly string[],
  own: string,
): string {
  if (others.length === 0) return own;
  return `(${others.map((other) => `gradeChosen[${sites.mutation(site, change)}]?(${other}):`).join('')}(${own}))`;
}

function isOperand({ type }: Syntax): boolean {
  return /^[a-z]/.test(type) && type !== 'comment';
}
