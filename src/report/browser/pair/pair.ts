import type { Evidence, ListedPair, SharedOutput, SimilarPageData } from '../../../similarity.js';
import { byId, element } from '../dom.js';
import { data, named } from './data.js';
import { drawSides } from './sides.js';
import { drawSpread } from './spread.js';

const LEGEND =
  'Lines of one colour match, whatever their names and layout. A line may look the same and have no colour: if it was given in the starter; if it is in italics, as comments, declarations, headings and code with no effect are not compared; or if the match is too short to mean much, or is coloured elsewhere.';

export function drawPair(pair: ListedPair, evidence: Evidence): void {
  const { assignment, spread, threshold } = data;
  const [one, other] = [pair.a, pair.b].map((name) => data.sources.find((source) => source.name === name));
  if (one === undefined || other === undefined) throw new RangeError('A pair with evidence has no source.');
  const sides = drawSides(one, other, evidence.passages);
  byId('pair').replaceChildren(
    element('h1', {}, ...named(pair.a), ' and ', ...named(pair.b), `: ${pair.score.toFixed(2)}`),
    element(
      'p',
      {},
      `${assignment}. ${standingOf(pair)} ${evidence.isIdentical ? 'Their sources are the same text. ' : ''}${byId('pair').dataset.note}`,
    ),
    sides.element,
    element('p', { className: 'faint' }, LEGEND),
    ...outputsOf(evidence),
    drawSpread(spread, threshold, { score: pair.score, label: 'this pair' }),
  );

  const { length } = evidence.passages;
  let passage = 0;
  const show = (at: number): void => {
    passage = (at + length) % length;
    byId('passage-place').replaceChildren(length === 0 ? 'No passage' : `Passage ${passage + 1} of ${length}`);
    sides.show(passage);
  };
  for (const [id, step] of [
    ['previous-passage', -1],
    ['next-passage', 1],
  ] as const)
    byId(id).onclick = () => {
      sides.element.scrollIntoView({ block: 'nearest' });
      show(passage + step);
    };
  sides.onChoice = show;
  byId('save').onclick = () =>
    saveAlone({
      ...data,
      names: [],
      apart: [],
      outside: data.outside.filter((name) => name === pair.b),
      listed: [pair],
      sources: [one, other],
    });
  byId('print').onclick = () => print();
  window.onresize = sides.join;
  show(0);
}

function standingOf({ b, score }: ListedPair): string {
  const total = (counts: readonly number[]): number => counts.reduce((sofar, pairs) => sofar + pairs, 0);
  const isOutside = data.outside.includes(b);
  const asHigh = total(data.spread.slice(Math.min(99, Math.floor(score * 100 + 1e-6)))) - (isOutside ? 0 : 1);
  const others = asHigh === 0 ? 'none' : asHigh;
  const tooShort = data.threshold > 1 ? ' The exercise is too short for likeness to mean much.' : '';
  return `Of the ${total(data.spread)} pairs within the class, ${others}${isOutside ? '' : ' besides this'} ${asHigh > 1 ? 'score' : 'scores'} about as high or higher.${tooShort}`;
}

function outputsOf({ outputs }: Evidence): HTMLElement[] {
  if (outputs.length === 0) return [];
  const items = outputs.map(({ title, printed, boards, others }) =>
    element(
      'li',
      {},
      `${title} (${others === 0 ? 'no one else prints' : `${others} more print`} this)`,
      boards ? element('div', { className: 'boards' }, ...boards.map(boardTable)) : element('pre', {}, printed),
    ),
  );
  return [
    element(
      'section',
      { className: 'card' },
      element('h3', {}, 'Both print the same wrong output'),
      element('ul', {}, ...items),
    ),
  ];
}

function boardTable({ title, rows, captions }: NonNullable<SharedOutput['boards']>[number]): HTMLElement {
  const cells = rows.map((row) =>
    row.map(({ label, wrong }) => element('td', { className: wrong ? 'wrong' : '' }, label)),
  );
  const table = element('table', {}, element('caption', {}, title), ...cells.map((row) => element('tr', {}, ...row)));
  return element('div', {}, table, ...captions.map((caption) => element('small', {}, caption, element('br'))));
}

/** This same page, with no one else's name or code in it. */
function saveAlone(alone: SimilarPageData): void {
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  copy.querySelector('#overview')?.remove();
  copy.querySelector('#back')?.removeAttribute('href');
  copy.querySelector('#data')?.replaceChildren(JSON.stringify(alone).replaceAll('<', '\\u003c'));
  for (const id of ['pair', 'list']) copy.querySelector(`#${id}`)?.replaceChildren();
  const href = URL.createObjectURL(new Blob([`<!doctype html>\n${copy.outerHTML}`], { type: 'text/html' }));
  element('a', { href, download: `${document.title.replace(/[^\p{L}\p{N}]+/gu, '-')}.html` }).click();
}
