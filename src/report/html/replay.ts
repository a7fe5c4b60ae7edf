import type { Replay } from '../../shapes/result.js';
import { type Markup, markup } from '../markup.js';

/** The steps travel as data and are drawn when they are opened, which keeps a page with many failures small. */
export function replayPlayer(replay: Replay): Markup {
  return markup`<div class="replay" role="group" aria-label="Replay" data-replay="${JSON.stringify(replay)}">
<p class="controls"><button data-go="back">Back</button> <button data-go="next">Next</button>
<button data-go="difference">${replay.error === undefined ? 'First difference' : 'The error'}</button> <span class="faint keys">or use the arrow keys</span></p>
<p class="position" aria-live="polite"></p><p class="error bad" hidden>${replay.error}</p><div class="boards"></div><p class="earlier faint"></p></div>`;
}

export const REPLAY_STYLE = `
.boards { display: flex; flex-wrap: wrap; gap: .5rem 1rem; }
.controls, .position { margin: .5rem 0; } .replay:not(.steered) .keys { visibility: hidden; }
figure { --tile: 2.2rem; flex: 1 1 calc(var(--columns) * var(--tile)); max-width: min(100%, var(--columns) * 3.6rem); min-width: 0; margin: 0;
  container-type: inline-size; }
figcaption { font-weight: 600; } figure p { margin: 0; font-size: .85rem; }
.grid { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1fr)); gap: 3px; }
.tile { position: relative; display: grid; place-items: center; aspect-ratio: 1; border-radius: .25rem; font-size: clamp(.5rem, 136cqw / var(--columns) / var(--letters), .9rem);
  font-weight: 700; color: #1f2328; background: hsl(var(--hue) 85% 76%); overflow-wrap: normal; }
.tile.empty { background: var(--empty); }
.tile.new::before { content: "new"; position: absolute; bottom: 0; font-size: .55rem; font-weight: 400; }
.grid.lacking { outline: 3px dashed var(--bad); outline-offset: 1px; margin-bottom: .3rem; }
.tile.wrong { outline: 3px dashed var(--bad); outline-offset: -2px; }
.tile.wrong::after { content: "\\2717"; position: absolute; top: -.3rem; right: -.2rem; width: 1rem; border-radius: 50%;
  line-height: 1rem; text-align: center; color: var(--paper); background: var(--bad); }
@media (max-width: 30rem) { .keys { display: none; } .card { padding: .6rem; } .track { display: none; }
  thead td { display: none; } }
`;
