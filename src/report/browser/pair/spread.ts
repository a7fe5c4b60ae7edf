import { element } from '../dom.js';

interface Mark {
  score: number;
  label: string;
}

/** The class's scores, with one of them marked. Heights go by the logarithm, so that a lone pair shows. */
export function drawSpread(spread: readonly number[], threshold: number, mark: Mark | undefined): HTMLElement {
  const tallest = Math.log1p(Math.max(1, ...spread));
  const bars = spread.map((pairs, bin) => {
    const bar = element('i', {
      className: bin >= Math.round(threshold * 100) ? 'out' : '',
      title: `${(bin / 100).toFixed(2)}: ${pairs}`,
    });
    bar.style.height = `${(100 * Math.log1p(pairs)) / tallest}%`;
    return bar;
  });
  return element(
    'figure',
    {},
    element('div', { className: 'spread' }, ...bars, mark && markerOf(mark)),
    element(
      'div',
      { className: 'axis' },
      ...['0', '0.25', '0.5', '0.75', '1'].map((score) => element('span', {}, score)),
    ),
    element(
      'figcaption',
      {},
      'How many pairs within the class have each score, on a logarithmic scale. Those in red stand out.',
    ),
  );
}

function markerOf({ score, label }: Mark): HTMLElement {
  const marker = element('b', {}, label);
  const [side, share] = score > 0.5 ? ['right', 1 - score] : ['left', score];
  marker.style.cssText = `${side}: ${100 * share}%; border-${side}-width: 2px`;
  return marker;
}
