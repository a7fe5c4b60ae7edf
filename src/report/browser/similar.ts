import { addressOf, type ListedPair } from '../../shapes/similarity.js';
import { byId, element } from './dom.js';
import { data, groupOf, groups, matchesOf, mates, matesOf, others } from './pair/data.js';
import { drawOverview, groupView, studentView } from './pair/lists.js';
import { drawPair } from './pair/pair.js';

/** A pair that was saved alone has no overview. */
const isAlone = document.querySelector('#overview') === null;
/** Where each list was scrolled to, and which link was followed from it. */
const places = new Map<string, { top: number; link: string | null }>();
let shown = '';

history.scrollRestoration = 'manual';
if (!isAlone) drawOverview();
addEventListener('hashchange', show);
show();

function show(): void {
  places.set(shown, { top: scrollY, link: document.activeElement?.getAttribute('href') ?? null });
  const { a, b, ...origin } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isNamed = (pair: ListedPair): boolean => (pair.a === a && pair.b === b) || (pair.a === b && pair.b === a);
  const pair = isAlone ? data.listed[0] : data.listed.find(isNamed);
  const list = pair?.evidence ? undefined : listView(a, b, origin);
  shown = location.hash;

  byId('pair').hidden = !pair?.evidence;
  byId('list').hidden = list === undefined;
  byId('list').replaceChildren(...(list ?? []));
  byId('tools').hidden = !pair?.evidence && list === undefined;
  if (!isAlone) byId('overview').hidden = !byId('tools').hidden;
  for (const id of ['pairs', 'passages', 'keeping']) byId(id).hidden = !pair?.evidence || (isAlone && id === 'pairs');
  showBack(pair?.evidence ? origin : {});
  document.title = pair?.evidence
    ? `${data.assignment}: ${pair.a} and ${pair.b}`
    : `${data.assignment}: similar sources`;
  if (pair?.evidence) {
    showSteps(pair, origin);
    drawPair(pair, pair.evidence);
  }
  const { top = 0, link } = (pair?.evidence ? undefined : places.get(shown)) ?? {};
  scrollTo(0, top);
  [...document.querySelectorAll('a')]
    .find((one) => link && one.getAttribute('href') === link && one.offsetParent)
    ?.focus({ preventScroll: true });
}

function listView(
  a: string | undefined,
  b: string | undefined,
  { group, student }: Record<string, string>,
): (Node | string)[] | undefined {
  const gone = (words: string): HTMLElement => element('p', { className: 'card' }, words);
  const ring = group === undefined ? undefined : groupOf(group);
  const name = a ?? student ?? group;
  if (name === undefined) return undefined;
  if (![...data.names, ...data.outside, ...data.apart.map((one) => one.name)].includes(name))
    return [gone(`${name} is not in this comparison.`)];
  if (a !== undefined) return [gone(`This comparison does not show ${a} beside ${b}.`), ...studentView(a)];
  return ring ? groupView(ring, name) : studentView(name);
}

function showBack(origin: Record<string, string>): void {
  const back = byId<HTMLAnchorElement>('back');
  back.hidden = isAlone;
  back.href = addressOf(origin);
  back.textContent = `\u2190 ${origin.group ? 'The group' : origin.student ? 'The student' : 'All pairs'}`;
}

/** The buttons are never redrawn, so they keep the focus and stay under the pointer. */
function showSteps(pair: ListedPair, origin: Record<string, string>): void {
  const inOverview = [...groups.flatMap(({ links }) => links.slice(0, 1)), ...others, ...mates];
  const inOrigin = origin.student
    ? [...matchesOf(origin.student), ...matesOf(origin.student)]
    : origin.group
      ? groupOf(origin.group)?.links
      : inOverview;
  const pairs = inOrigin?.includes(pair) ? inOrigin.filter(({ evidence }) => evidence) : [pair];
  const at = pairs.indexOf(pair);
  byId('pair-place').replaceChildren(`Pair ${at + 1} of ${pairs.length}`);
  for (const [id, to] of [
    ['previous-pair', pairs[at - 1]],
    ['next-pair', pairs[at + 1]],
  ] as const) {
    byId(id).ariaDisabled = String(to === undefined);
    // Stepping adds nothing to the history, so Back still leads to the list.
    byId(id).onclick = () => to && location.replace(addressOf({ a: to.a, b: to.b, ...origin }));
  }
}
