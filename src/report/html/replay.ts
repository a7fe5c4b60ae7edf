import type { Replay } from '../../result.js';
import { type Markup, markup } from '../markup.js';

/** The steps travel as data and are drawn when they are opened, which keeps a page with many failures small. */
export function replayPlayer(replay: Replay): Markup {
  return markup`<div class="replay" role="group" aria-label="Replay" data-replay="${JSON.stringify(replay)}">
<p class="position" aria-live="polite"></p><div class="boards"></div>
<p class="controls"><button data-go="back">Back</button> <button data-go="next">Next</button>
<button data-go="difference">First difference</button> <span class="faint">or use the arrow keys</span></p></div>`;
}

export const REPLAY_STYLE = `
.boards { display: flex; flex-wrap: wrap; gap: .5rem 1rem; }
figure { flex: 1 1 calc(var(--columns) * 2.1rem); max-width: calc(var(--columns) * 3.6rem); margin: 0; }
figcaption { font-weight: 600; } figure p { margin: 0; font-size: .85rem; }
.grid { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); gap: 3px; }
.tile { position: relative; display: grid; place-items: center; aspect-ratio: 1; border-radius: .25rem; font-size: .75rem;
  font-weight: 700; color: #1f2328; background: hsl(var(--hue) 85% 76%); overflow-wrap: normal; }
.tile.empty { background: var(--empty); }
.tile.wrong { outline: 3px dashed var(--bad); outline-offset: -2px; }
.tile.wrong::after { content: "\\2717"; position: absolute; top: -.3rem; right: -.2rem; width: 1rem; border-radius: 50%;
  line-height: 1rem; text-align: center; color: var(--paper); background: var(--bad); }
@media (max-width: 30rem) { .tile { font-size: .55rem; } .card { padding: .6rem; } .track { display: none; }
  thead td { display: none; } figure:first-child:nth-last-child(3) { margin-right: calc(50% + .5rem); } }
`;

export const REPLAY_SCRIPT = `
const display = JSON.parse(document.querySelector('[data-display]').dataset.display);

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text || '' });
}

function board(title, frame, columns, { wrongCells = [], other = frame, plus } = {}) {
  const figure = element('figure', '');
  figure.style.setProperty('--columns', columns);
  figure.append(element('figcaption', '', title));
  if (frame === undefined) {
    figure.append(element('p', 'bad', 'No frame was printed.'));
    return figure;
  }
  const [digits, ...values] = frame.split(' ');
  const grid = element('div', 'grid');
  const spoken = [...digits].map((digit, cell) => {
    const label = display.labels[digit] ?? digit + '?';
    const wrong = wrongCells.includes(cell);
    const tile = element('div', 'tile' + (label ? '' : ' empty') + (wrong ? ' wrong' : ''), label);
    tile.style.setProperty('--hue', 15 + parseInt(digit, 36) * 29);
    grid.append(tile);
    return (cell % columns ? '' : 'row ' + (cell / columns + 1) + ': ') + (label || 'empty') + (wrong ? ' (wrong)' : '');
  });
  grid.setAttribute('role', 'img');
  grid.setAttribute('aria-label', spoken.join(', '));
  figure.append(grid);
  if (plus) figure.append(element('p', '', '+ ' + plus));
  values.forEach((value, at) => {
    const wrong = value !== other.split(' ')[at + 1];
    figure.append(element('p', wrong ? 'bad' : '', display.fields[at] + ' ' + value + (wrong ? ' (wrong)' : '')));
  });
  return figure;
}

function startPlayer(player) {
  if (player.dataset.at !== undefined) return;
  const { columns, skipped, difference, steps } = JSON.parse(player.dataset.replay);
  const differs = (step) => step.actual !== step.expected || step.plus !== undefined;
  const show = (wanted) => {
    const at = Math.max(0, Math.min(steps.length - 1, wanted));
    const step = steps[at];
    player.dataset.at = at;
    const key = step.key === '' ? 'the start' : 'key ' + step.key + ' (' + step.action + ')';
    player.querySelector('.position').textContent = 'Step ' + (skipped + at) + ' of ' + (skipped + steps.length - 1) +
      ', ' + key + ': ' + (differs(step) ? '\\u2717 different' : '\\u2713 the same');
    player.querySelector('.boards').replaceChildren(
      ...(at > 0 ? [board('Before', steps[at - 1].actual, columns)] : []),
      board('Expected', step.expected, columns, { plus: step.plus }),
      board('Yours', step.actual, columns, { wrongCells: step.wrongCells, other: step.expected }));
    player.querySelector('[data-go=back]').setAttribute('aria-disabled', at === 0);
    player.querySelector('[data-go=next]').setAttribute('aria-disabled', at === steps.length - 1);
  };
  const go = (event, where) => {
    const at = Number(player.dataset.at);
    const target = { back: at - 1, ArrowLeft: at - 1, next: at + 1, ArrowRight: at + 1, Home: 0, End: steps.length, difference }[where];
    if (target === undefined) return;
    event.preventDefault();
    show(target);
  };
  player.addEventListener('click', (event) => go(event, event.target.dataset.go));
  (player.closest('details') ?? player).addEventListener('keydown', (event) => go(event, event.key));
  show(difference);
}

for (const player of document.querySelectorAll('.replay')) {
  const holder = player.closest('details');
  if (holder === null || holder.open) startPlayer(player);
  else holder.addEventListener('toggle', () => startPlayer(player));
}
`;
