import { sum } from 'es-toolkit';
import { cellCount, range, shapeOf, toDigits } from '../../reference/cells.js';
import { REFUSAL } from '../../reference/settings.js';
import { groupBy } from '../shared/lists.js';
import { roundMark } from '../shared/text.js';
import type { Assignment, GameAssignment } from './assignment.js';
import { STANDARD_KEYS } from './keyboard.js';

type KitFacts = Record<string, string>;

/** What a kit may need to say of the assignment. Names in capitals are for source code, where they may also name a macro. */
export function factsOf(assignment: Assignment): KitFacts {
  const { parts, manual, late } = assignment;
  const components = [
    ...parts.map(({ id, title, marks }) => ({ id, title, marks })),
    ...manual.map(({ name, marks }) => ({ id: name, title: name, marks })),
  ];
  const listed = (some: typeof components): string =>
    some.map(({ title, marks }) => `${title.replace(/^./, (first) => first.toLowerCase())} ${marks}`).join(', ');
  const per = late.percent_per_day ? `${late.part_days ?? 'started'} day` : `${late.part_hours} hour`;
  const cost = `${late.percent_per_day || late.percent_per_hour} of 100`;
  return {
    ...Object.fromEntries(components.map(({ id, marks }) => [`marks-${id}`, String(marks)])),
    'automatic-marks': `${roundMark(sum(parts.map(({ marks }) => marks)))}: ${listed(components.slice(0, parts.length))}`,
    'manual-marks': `${roundMark(sum(manual.map(({ marks }) => marks)))}: ${listed(components.slice(parts.length))}`,
    late: `Each ${per.replace('exact ', '')} late ${late.penalty === 'deduction' ? `costs ${cost}` : `lowers the highest possible mark by ${cost}`}${late.grace_minutes ? `, once you are more than ${late.grace_minutes} minutes late` : ''}.`,
    ...(assignment.kind === 'game' && { ...protocolFacts(assignment), ...tileFacts(assignment) }),
  };
}

function protocolFacts({ keyboard, rules, arguments: order }: GameAssignment): KitFacts {
  const keys = Object.entries(STANDARD_KEYS).map(([name, key]) => [name, keyboard.typed(key)] as const);
  const refusal = typeof rules.refusal === 'string' ? rules.refusal.trim() : REFUSAL.fallback;
  const words = { size: 'COLUMNSxROWS', populate: 'POPULATE', seed: 'SEED' };
  const usage = order.reduceRight(
    (rest, slot) => (slot === 'size' ? ` ${words.size}${rest}` : ` [${words[slot]}${rest}]`),
    '',
  );
  const spaced = (standard: string): string => [...keyboard.typed(standard)].join(' ');
  const { typed } = keyboard;
  const seedAt = order.indexOf('seed') + 1;
  const countsWithSeed = range(order.length + 2).filter((argc) => seedAt > 0 && argc > seedAt);
  return {
    ...Object.fromEntries(
      keys.map(([name, key]) => [`KEYBOARD_${name.toUpperCase()}`, `'${key.replace(/['\\]/, '\\$&')}'`]),
    ),
    ...Object.fromEntries(keys.map(([name, key]) => [name, code(key)])),
    moves: [...typed('wasd')].map(code).join(' '),
    refusal: code(refusal),
    usage: code(`PROGRAM${usage}`),
    'populate-argument': code(`argv[${order.indexOf('populate') + 1}]`),
    'seed-is-given': countsWithSeed.map((argc) => `argc == ${argc}`).join(' || ') || 'FALSE',
    RULE_REFUSAL: asStringLiteral(refusal),
    RULE_KEY_HELP: asStringLiteral(
      `${spaced('wasd')} move   ${typed('u')} undo   ${typed('r')} restart   ${typed('q')} quit`,
    ),
    RULE_POPULATE_ARGUMENT: String(order.indexOf('populate') + 1),
    RULE_SEED_ARGUMENT: String(seedAt || order.length + 1),
    // A teacher's copy of an earlier starter has this macro.
    RULE_MOST_ARGUMENTS: String(order.length),
  };
}

function tileFacts({ rules, game }: GameAssignment): KitFacts {
  const table = (setting: unknown): [string, number][] =>
    Object.entries(setting ?? {}).map(([key, value]) => [key, Number(value)]);
  const label = (exponent: number): string => game.display.labels[toDigits([exponent])] ?? '';
  const sizes = table(rules.sizes).map(([size, tile]) => ({ size, winning: Math.log2(tile) }));
  const odds = table(rules.odds).map(([tile, share]) => ({ tile: Math.log2(Number(tile)), share }));
  const [first] = sizes;
  if (first === undefined) return {};
  const shape = shapeOf(first.size);
  const names = range(first.winning + 1).map(label);
  const total = sum(odds.map(({ share }) => share));
  const byWinning = [...groupBy(sizes, ({ winning }) => winning)];
  return {
    size: sizes.map(({ size }) => size).join(', '),
    cells: String(cellCount(shape)),
    winning: code(label(first.winning)),
    'winning-digit': code(toDigits([first.winning])),
    'winning-by-size': byWinning
      .map(([winning, some]) => `${label(winning)} on ${some.map(({ size }) => size).join(' and ')}`)
      .join(', '),
    odds: odds.map(({ tile, share }) => `${code(label(tile))} (${roundMark((100 * share) / total)}%)`).join(' or '),
    board: code(toDigits([1, 0, 1, ...range(cellCount(shape) - 4).fill(0), 1])),
    ...(shape.columns === shape.rows && sizes.length === 1 && { SIZE: String(shape.columns) }),
    RULE_WINNING_EXPONENT: String(first.winning),
    RULE_TILES: names.map(asStringLiteral).join(', '),
    RULE_TILE_BYTES: String(Math.max(5, ...names.map(({ length }) => length)) + 1),
    RULE_NEW_TILES: odds.map(({ tile, share }) => `{${tile}, ${share}}`).join(', '),
  };
}

function code(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

function asStringLiteral(text: string): string {
  return JSON.stringify(text).replaceAll('??', '?\\?');
}
