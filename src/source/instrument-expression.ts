import { type Macros, rewritten, tokensOf, type Variable } from './c-names.js';
import { childOf, type Syntax } from './parse.js';
import type { Site, Sites } from './sites.js';

/** Where an expression stands. */
export interface Setting {
  sites: Sites;
  macros: Macros;
  /** Its mutations belong to this. */
  site: Site;
  /** The variables in scope, the nearest last. */
  scope: readonly Variable[];
}

const MOST_ALTERNATIVES = 3;
const WHOLE_NUMBER = /^(int|char|short|bool)$/;
const OTHER_OPERATORS: Readonly<Record<string, readonly string[]>> = {
  '+': ['-'],
  '-': ['+'],
  '*': ['+'],
  '/': ['%'],
  '%': ['/'],
  '&&': ['||'],
  '||': ['&&'],
  '++': ['--'],
  '--': ['++'],
  '=': ['+='],
};

/** Counts each simple test of a condition, and lets a run force it. */
export function instrumentTest(node: Syntax, setting: Setting, kind: Site['kind'] = 'test'): string {
  const operator = childOf(node, 'operator')?.text;
  const operand = (child: Syntax): string => (isOperand(child) ? instrumentTest(child, setting, kind) : child.text);
  if (node.type === 'parenthesized_expression' || operator === '!') return rewritten(node, operand);
  if (operator === '&&' || operator === '||')
    return either(setting, withOtherOperator(node, setting), rewritten(node, operand));
  const { sites } = setting;
  const { site, index } = sites.add(kind, node, setting.site.file, setting.site.inFunction);
  const own = { ...setting, site };
  const value = either(own, operator === '=' ? withOperator(node, ['==']) : [], instrumentValue(node, own));
  return `gradeTest(${index},${sites.mutation(site, 3)},!!(${value}))`;
}

/** Lets a run change a number by one, or use another variable or operator, as a beginner's slip does. */
export function instrumentValue(node: Syntax, setting: Setting): string {
  const operator = childOf(node, 'operator')?.text;
  const parts = (): string =>
    rewritten(node, (child) => {
      const isPlace =
        node.type === 'assignment_expression' ? child.field === 'left' : child.field === 'argument' && isChanged;
      return isPlace ? instrumentPlace(child, setting) : instrumentValue(child, setting);
    });
  const isChanged = node.type === 'update_expression' || operator === '&';
  switch (node.type) {
    case 'identifier':
    case 'null':
      return instrumentName(node.text, setting);
    case 'number_literal':
    case 'true':
    case 'false':
      return /^(\d{1,9}|true|false)$/i.test(node.text) ? offByOne(node.text, [], setting) : node.text;
    case 'subscript_expression':
    case 'field_expression':
      return instrumentPlace(node, setting);
    case 'call_expression':
      if (setting.macros.calls.has(childOf(node, 'function')?.text ?? '')) return node.text;
      return either(
        setting,
        withNamesSwapped(node, setting),
        rewritten(node, (child) => (child.field === 'arguments' ? instrumentValue(child, setting) : child.text)),
      );
    case 'conditional_expression':
      return rewritten(node, (child) =>
        (child.field === 'condition' ? instrumentTest : instrumentValue)(child, setting),
      );
    case 'binary_expression':
      return either(
        setting,
        [...withOtherOperator(node, setting), ...(operator === '+' ? withNamesSwapped(node, setting) : [])],
        parts(),
      );
    case 'update_expression':
    case 'assignment_expression':
      return either(setting, withOtherOperator(node, setting), parts());
    default:
      return /^(argument_list|(parenthesized|unary|pointer|cast|comma)_expression)$/.test(node.type)
        ? parts()
        : node.text;
  }
}

/** Something that may be assigned to stays itself. Only its indexes can change, or change places. */
function instrumentPlace(node: Syntax, setting: Setting): string {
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
  const swap = setting.sites.mutation(setting.site);
  const or = (other: Syntax) => (own: string) => `(gradeMutation==${swap}?${tokensOf(other)}:(${own}))`;
  return indexed(node, indexed(row, instrumentPlace(table, setting), or(second)), or(first));
}

function instrumentName(name: string, setting: Setting): string {
  const { scope, macros } = setting;
  const own = scope.findLast((variable) => variable.name === name);
  const others = (fits: (type: string) => boolean): string[] =>
    scope
      .filter((one) => one.name !== name && fits(one.type) && scope.findLast((near) => near.name === one.name) === one)
      .slice(-MOST_ALTERNATIVES)
      .map((one) => one.name);
  if (name === 'NULL')
    return either(
      setting,
      others((type) => type.endsWith('*')).map((other) => `(void*)${other}`),
      name,
    );
  if (own === undefined) return macros.numbers.has(name) ? offByOne(name, [], setting) : name;
  const alike = others((type) => type === own.type);
  return WHOLE_NUMBER.test(own.type) ? offByOne(name, alike, setting) : either(setting, alike, name);
}

function offByOne(value: string, others: readonly string[], { sites, site }: Setting): string {
  return `gradeNumber(${[sites.mutation(site, 2 + others.length), others.length, value, ...others]})`;
}

function either({ sites, site }: Setting, others: readonly string[], own: string): string {
  if (others.length === 0) return own;
  return `(${others.map((other) => `gradeMutation==${sites.mutation(site)}?(${other}):`).join('')}(${own}))`;
}

/** A pointer can be on either side of a sum, and a fraction has no remainder. */
function withOtherOperator(node: Syntax, { scope }: Setting): string[] {
  const operator = childOf(node, 'operator')?.text ?? '';
  const isWhole = (side: string): boolean => {
    const text = childOf(node, side)?.text ?? '';
    return /^(\d+|[A-Z_]+)$/.test(text) || WHOLE_NUMBER.test(scope.findLast(({ name }) => name === text)?.type ?? '');
  };
  const needsWhole = { '/': ['left', 'right'], '+': ['right'], '-': ['right'], '=': ['left'] }[operator] ?? [];
  const isSafe = needsWhole.every(isWhole);
  return isSafe ? withOperator(node, OTHER_OPERATORS[operator] ?? []) : [];
}

/** Such as the row and the column, when it holds just two numbers that have names. */
function withNamesSwapped(node: Syntax, { scope }: Setting): string[] {
  const words = tokensOf(node).split(' ');
  const isNumber = (word: string): boolean => scope.findLast(({ name }) => name === word)?.type === 'int';
  const [one, other, third] = new Set(words.filter(isNumber));
  if (one === undefined || other === undefined || third !== undefined || words.some((word) => /^(\.|->)$|"/.test(word)))
    return [];
  return [words.map((word) => (word === one ? other : word === other ? one : word)).join(' ')];
}

function withOperator(node: Syntax, operators: readonly string[]): string[] {
  return operators.map((operator) =>
    node.children.map((child) => (child.field === 'operator' ? operator : tokensOf(child))).join(' '),
  );
}

function isOperand({ type }: Syntax): boolean {
  return /^[a-z]/.test(type) && type !== 'comment';
}
