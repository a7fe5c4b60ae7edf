import { sum } from 'es-toolkit';
import type { LikenessEvidence, ListedPair, SharedOutput, SimilarPageData } from '../../../shapes/similarity.js';
import { byId, element } from '../dom.js';
import { data, named, scoreOf, teamOf } from './data.js';
import { drawSides } from './sides.js';
import { drawSpread } from './spread.js';

const LEGEND =
  'Lines of one colour match, whatever their names and layout. Others may look the same, and have no colour: code given in the starter; a match too short to mean much; and lines in italics, which are not compared (comments, declarations, tiny functions, code with no effect, and calls of a helper, whose own lines count instead).';

export function drawPair(pair: ListedPair, evidence: LikenessEvidence): void {
  const { assignment, spread, threshold } = data;
  const [one, other] = [pair.a, pair.b].map((name) => data.sources.find((source) => source.name === name));
  if (one === undefined || other === undefined) throw new RangeError('A pair with evidence has no source.');
  const sides = drawSides(one, other, evidence.passages);
  const asTeam = teamOf(pair) === undefined ? '' : `They are team mates, in ${teamOf(pair)}. `;
  const sameText = evidence.isIdentical ? 'Their sources are the same text. ' : '';
  byId('pair').replaceChildren(
    element('h1', {}, ...named(pair.a), ' and ', ...named(pair.b), `: ${scoreOf(pair)}`),
    element('p', {}, `Assignment: ${assignment}. ${asTeam}${standing()} ${sameText}${byId('pair').dataset.note}`),
    element('p', { className: 'faint legend' }, LEGEND),
    sides.element,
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
      // The toolbar is as high as the screen is narrow, and must not cover the first name.
      sides.element.style.scrollMarginTop = `${byId('tools').offsetHeight}px`;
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
      standings: data.standings.filter(({ name }) => name === pair.a || name === pair.b),
      sources: [one, other],
    });
  byId('print').onclick = () => print();
  window.onresize = sides.join;
  show(0);
}

function standing(): string {
  const { spread, threshold } = data;
  const all = sum(spread);
  let passed = 0;
  const median = spread.findIndex((pairs) => {
    passed += pairs;
    return passed >= all / 2;
  });
  const usual = all > 2 ? `The middle score of the class's ${all} pairs is ${(median / 100).toFixed(2)}. ` : '';
  const bar =
    threshold > 1
      ? 'The exercise is too short for likeness to mean much.'
      : `A pair stands out from ${threshold.toFixed(2)}.`;
  return usual + bar;
}

function outputsOf({ outputs }: LikenessEvidence): HTMLElement[] {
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
