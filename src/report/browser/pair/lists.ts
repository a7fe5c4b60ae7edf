import { sumBy, upperFirst } from 'es-toolkit';
import { addressOf, type Group, type ListedPair, rangeOf } from '../../../shapes/similarity.js';
import { byId, element } from '../dom.js';
import { found, searchable } from '../search.js';
import {
  data,
  groupOf,
  groups,
  matchesOf,
  mates,
  matesOf,
  named,
  others,
  scoreOf,
  standingOf,
  standsOut,
  teamOf,
} from './data.js';
import { drawSpread } from './spread.js';

const NAMES_SHOWN = 8;
const MOST_FOUND = 60;

/** The list that a pair was opened from. */
type Origin = Record<string, string>;

const everyone = [...data.names, ...data.apart.map(({ name }) => name), ...data.outside].map((shown) => ({
  shown,
  ...searchable(shown),
}));

export function drawOverview(): void {
  const { spread, threshold } = data;
  if (groups.length > 0) byId('groups').append(element('h2', {}, 'Standing out'), tableOf('Who', groups.map(groupRow)));
  if (others.length > 0) {
    const title = groups.length > 0 ? 'The closest of the rest' : 'The closest pairs';
    byId('others').append(
      element('h2', {}, title),
      tableOf(
        'Pair',
        others.map((pair) => pairRow(pair, {})),
      ),
    );
  }
  if (mates.length > 0) byId('teams').append(element('h2', {}, 'Team mates'), matesTable(mates, {}));
  const mark = threshold > 1 ? undefined : { score: threshold, label: `stands out from ${threshold.toFixed(2)}` };
  byId('spread').append(element('h2', {}, 'The whole class'), drawSpread(spread, threshold, mark));
  const search = byId<HTMLInputElement>('search');
  search.oninput = () => find(search.value);
  search.onkeydown = (event) => {
    const [first, second] = byId('found').querySelectorAll('a');
    if (event.key !== 'Enter' || first === undefined) return;
    event.preventDefault();
    if (second === undefined) first.click();
    else first.focus();
  };
  // A browser puts back what was typed only once the page has loaded.
  addEventListener('pageshow', () => find(search.value));
}

export function groupView(group: Group<ListedPair>, name: string): (Node | string)[] {
  const rest = sumBy(group.members, (member) => standingOf(member)?.standingOut ?? 0) / 2 - group.links.length;
  const members = group.members.toSorted().map((member) => element('li', {}, studentLink(member), inTeam(member)));
  return [
    element('h1', {}, `${data.assignment}: ${sizeOf(group)}`),
    element('p', {}, 'These pairs link them all, the closest first. Open one, and go through the rest with Next.'),
    tableOf(
      'Pair',
      group.links.map((pair) => pairRow(pair, { group: name })),
    ),
    element(
      'p',
      {},
      rest > 0 ? `${rest} more of their pairs stand out. Open a name to see all of that student's.` : '',
    ),
    element('h2', {}, 'Who is in it'),
    element('ul', { className: 'names' }, ...members),
  ];
}

export function studentView(name: string): (Node | string)[] {
  const [group, matches] = [groupOf(name), matchesOf(name)];
  const reason = data.apart.find((one) => one.name === name)?.reason;
  const standing = group
    ? ['Stands out, in ', element('a', { href: addressOf({ group: name }) }, sizeOf(group)), '.']
    : ['No pair with them stands out.'];
  const rows = matches.map((pair) => pairRow(pair, { student: name }));
  const team = matesOf(name);
  return [
    element('h1', {}, `${data.assignment}: `, ...named(name)),
    element('p', {}, ...(reason ? [`Not compared: ${reason}.`] : standing)),
    ...(rows.length > 0 ? [tableOf('Closest matches', rows)] : []),
    element('p', {}, reason ? '' : whatIsNotListed(name, matches.length)),
    ...(team.length > 0 ? [matesTable(team, { student: name })] : []),
  ];
}

function whatIsNotListed(name: string, listed: number): string {
  const unlisted = (standingOf(name)?.standingOut ?? 0) - listed;
  if (unlisted > 0)
    return `${unlisted} more of their pairs stand out, and the page has no room for them. See similar.csv.`;
  if (listed === 0) return 'They have nothing in common with anyone else.';
  return 'No other pair of theirs scores higher than these, or stands out.';
}

function matesTable(pairs: readonly ListedPair[], origin: Origin): HTMLElement {
  return tableOf(
    'In one team',
    pairs.map((pair) => pairRow(pair, origin)),
  );
}

function find(typed: string): void {
  const names = typed.trim() === '' ? [] : found(everyone, typed).map(({ shown }) => shown);
  const rest = names.length > MOST_FOUND ? [`and ${names.length - MOST_FOUND} more`] : [];
  const said = typed.trim() !== '' && names.length === 0 ? ['Nobody has that name.'] : rest;
  const items = [...names.slice(0, MOST_FOUND).map(studentLink), ...said];
  byId('found').replaceChildren(...items.map((item) => element('li', {}, item)));
}

function studentLink(name: string): HTMLElement {
  return element('a', { href: addressOf({ student: name }) }, ...named(name));
}

function inTeam(name: string): string {
  const team = standingOf(name)?.team;
  return team === undefined ? '' : ` (${team})`;
}

function sizeOf({ members }: Group<ListedPair>): string {
  const outside = members.filter((member) => data.outside.includes(member)).length;
  return `a group of ${members.length}${outside > 0 ? `, ${outside} of them from elsewhere` : ''}`;
}

function groupRow(group: Group<ListedPair>): HTMLElement {
  const [first] = group.links;
  if (first && group.members.length === 2) return pairRow(first, {});
  const names = group.members.toSorted();
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  const title = upperFirst(sizeOf(group));
  const link = element('a', { href: addressOf({ group: first?.a ?? '' }) }, title);
  return rowOf(
    [
      link,
      `: ${names
        .slice(0, NAMES_SHOWN)
        .map((name) => name + inTeam(name))
        .join(', ')}${more}`,
    ],
    rangeOf(group),
    [`the ${group.links.length} closest pairs that link them; their other pairs may score far less`],
  );
}

function pairRow(pair: ListedPair, origin: Origin): HTMLElement {
  const { a, b, evidence } = pair;
  const title = [...named(a), ' and ', ...named(b)];
  if (evidence === undefined) return rowOf(title, scoreOf(pair), ['The page has no room for their code']);
  const { isIdentical, passages, outputs } = evidence;
  const signs = [
    origin.student !== undefined && standsOut(pair) ? element('b', { className: 'bad' }, 'Stands out. ') : '',
    teamOf(pair) === undefined ? '' : `Team mates (${teamOf(pair)}). `,
    isIdentical ? 'the same text' : `${passages.length} ${passages.length === 1 ? 'passage' : 'passages'}`,
    outputs.length > 0 ? '; the same rare wrong output' : '',
  ];
  return rowOf([element('a', { href: addressOf({ a, b, ...origin }) }, ...title)], scoreOf(pair), signs);
}

function rowOf(who: (Node | string)[], score: string, signs: (Node | string)[]): HTMLElement {
  const cells = [
    element('th', { scope: 'row' }, ...who),
    element('td', { className: 'number' }, score),
    element('td', {}, ...signs),
  ];
  return element('tr', {}, ...cells);
}

function tableOf(title: string, rows: HTMLElement[]): HTMLElement {
  const head = [title, 'Score', 'Evidence'].map((text) =>
    element('th', { scope: 'col', className: text === 'Score' ? 'number' : '' }, text),
  );
  return element('table', {}, element('thead', {}, element('tr', {}, ...head)), element('tbody', {}, ...rows));
}
