import { LINE_KINDS, type Passage, type ShownSource } from '../../../shapes/similarity.js';
import { element } from '../dom.js';
import { named } from './data.js';

const SVG = 'http://www.w3.org/2000/svg';

const CLASSES: Readonly<Record<string, string>> = { [LINE_KINDS.starter]: 'starter', [LINE_KINDS.unread]: 'unread' };

export interface Sides {
  element: HTMLElement;
  /** Brings a passage to the same height on both sides. */
  show(passage: number): void;
  /** Joins the passages where they now stand. */
  join(): void;
  /** Hears of a click on a passage. */
  onChoice?: (passage: number) => void;
}

export function drawSides(one: ShownSource, other: ShownSource, passages: readonly Passage[]): Sides {
  const sides = [
    drawSide(
      one,
      passages.map(([first, last]) => [first, last]),
    ),
    drawSide(
      other,
      passages.map(([, , first, last]) => [first, last]),
    ),
  ];
  const ribbons = document.createElementNS(SVG, 'svg');
  const join = (): void => {
    const { top, width } = ribbons.getBoundingClientRect();
    const paths = passages.map((_, at) => {
      const [[a = 0, endA = 0] = [], [b = 0, endB = 0] = []] = sides.map(({ ends }) => [
        (ends[at]?.[0]?.getBoundingClientRect().top ?? 0) - top,
        (ends[at]?.[1]?.getBoundingClientRect().bottom ?? 0) - top,
      ]);
      const [path, half] = [document.createElementNS(SVG, 'path'), width / 2];
      path.setAttribute(
        'd',
        `M0 ${a}C${half} ${a} ${half} ${b} ${width} ${b}V${endB}C${half} ${endB} ${half} ${endA} 0 ${endA}Z`,
      );
      path.style.setProperty('--hue', hueOf(at));
      return path;
    });
    ribbons.replaceChildren(...paths);
  };
  const show = (passage: number): void => {
    for (const { pane, ends } of sides) {
      pane.scrollTop = (ends[passage]?.[0]?.offsetTop ?? 0) - 40;
      for (const row of pane.querySelectorAll('.current')) row.classList.remove('current');
      for (const row of pane.querySelectorAll(`[data-passage="${passage}"]`)) row.classList.add('current');
    }
    join();
  };
  const [left, right] = sides;
  const drawn: Sides = {
    element: element('div', { className: 'sides' }, left?.title, left?.pane, ribbons, right?.title, right?.pane),
    show,
    join,
  };
  for (const { pane } of sides) {
    pane.onscroll = join;
    pane.onclick = ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.passage && getSelection()?.isCollapsed)
        drawn.onChoice?.(Number(target.dataset.passage));
    };
  }
  return drawn;
}

function drawSide(
  { name, files, kinds = '' }: ShownSource,
  stretches: readonly (readonly [number, number])[],
): { title: HTMLElement; pane: HTMLElement; ends: (HTMLElement | undefined)[][] } {
  let linesBefore = 0;
  const byFile = files.map(({ file, lines }) => {
    const own = lines.map((text, at) => {
      const row = element('div', { className: CLASSES[kinds[linesBefore + at] ?? ''] ?? 'own' }, text);
      row.dataset.line = String(at + 1);
      return row;
    });
    linesBefore += lines.length;
    return { file, own };
  });
  const rows = byFile.flatMap(({ own }) => own);
  const ends = stretches.map(([first, last]) => [rows[first - 1], rows[last - 1]]);
  // A passage can lie within the lines of another, so the shorter is coloured last.
  const longestFirst = [...stretches.entries()].sort(
    ([, left], [, right]) => right[1] - right[0] - (left[1] - left[0]),
  );
  for (const [at, [first, last]] of longestFirst) {
    for (const row of rows.slice(first - 1, last).filter(({ className }) => className !== 'starter')) {
      row.style.setProperty('--hue', hueOf(at));
      row.dataset.passage = String(at);
    }
    // The number pairs them on paper, and for those who see no colour.
    rows[first - 1]?.setAttribute('data-starts', `#${at + 1}`);
  }
  const pane = element('section', { className: 'side', tabIndex: 0, ariaLabel: name });
  for (const { file, own } of byFile) {
    pane.append(element('h3', {}, files.length > 1 ? `${file}: ${shareOf(own)}` : file));
    for (const row of own) pane.append(row);
  }
  return { title: element('h2', {}, ...named(name), element('small', {}, `: ${shareOf(rows)}`)), pane, ends };
}

function shareOf(rows: readonly HTMLElement[]): string {
  const own = rows.filter(({ className }) => className === 'own');
  const matched = own.filter(({ dataset }) => dataset.passage !== undefined).length;
  return own.length === 0
    ? 'no line is compared'
    : `${Math.round((100 * matched) / own.length)}% of the ${own.length} lines that are compared match`;
}

function hueOf(passage: number): string {
  return String((210 + passage * 137) % 360);
}
