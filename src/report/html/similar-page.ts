import type { Similarity, SimilarPageData } from '../../shapes/similarity.js';
import { groupBy } from '../../shared/lists.js';
import { jsonElement, markup } from '../markup.js';
import { NO_VERDICT, notesOn, overviewOf } from '../similar-summary.js';
import { page } from './page.js';

const STYLE = `
body { max-width: 100rem; } #overview, #list { max-width: 60rem; margin: 0 auto; } body { padding-top: 0; }
tbody th { overflow-wrap: anywhere; } .legend { font-size: .8rem; }
 #search { width: min(100%, 24rem); } #found { columns: 14rem; padding-left: 1.2rem; }
.outside { padding: 0 .4rem; border: 1px solid; border-radius: .3rem; font-size: .8rem; font-weight: 400; white-space: nowrap; color: var(--ink); background: var(--lit); }
#widespread pre { max-height: 14rem; overflow: auto; }
.boards { display: flex; flex-wrap: wrap; gap: .5rem 1.5rem; margin: .3rem 0 .8rem; } .boards table { width: auto; font-size: .8rem; }
.boards td { min-width: 2.6rem; height: 1.8rem; padding: 0 .2rem; border: 1px solid var(--line); text-align: center; }
.boards .wrong { outline: 2px dashed var(--bad); outline-offset: -3px; }
figure { break-inside: avoid; margin: 1rem 0; max-width: 60rem; } figcaption { font-size: .85rem; color: var(--faint); }
.spread { position: relative; display: flex; align-items: flex-end; height: 5rem; margin-top: 1.5rem; border-bottom: 1px solid var(--faint); }
.spread i { flex: 1; background: var(--faint); } .spread .out { background: var(--bad); }
.spread b { position: absolute; top: -1.4rem; bottom: 0; padding: 0 .3rem; font-size: .85rem; white-space: nowrap; border: 0 solid var(--accent); }
.axis { display: flex; justify-content: space-between; font-size: .8rem; color: var(--faint); }
nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .3rem 1.2rem; align-items: center; padding: .4rem 0;
  border-bottom: 1px solid var(--line); background: var(--paper); }
nav > span { display: flex; gap: .4rem; align-items: center; padding: .15rem; border-radius: .4rem; background: var(--empty); }
 nav button { min-height: 2rem; white-space: nowrap; }
nav output { width: 9.5rem; text-align: center; white-space: nowrap; } #back { width: 8.5rem; }
#pair h1 { font-size: 1.3rem; } #pair p { margin: .4rem 0; }
.sides { display: grid; grid-template-columns: minmax(0, 1fr) clamp(1rem, 5vw, 4rem) minmax(0, 1fr); }
.sides { grid-template-rows: auto 75vh; } .sides h2 { margin: .5rem 0; font-size: 1.05rem; } .sides small { font-weight: 400; }
.sides svg { grid-area: 2 / 2; width: 100%; height: 100%; } .sides > :nth-child(-n+2) { grid-column: 1; } .sides > :nth-child(n+4) { grid-column: 3; }
.sides h2 { grid-row: 1; } .side { grid-row: 2; }
.side { position: relative; overflow: auto; border: 1px solid var(--line); font: .8rem/1.4 ui-monospace, monospace; }
.side h3 { padding: .3rem; font-size: .85rem; background: var(--card); }
.side div { position: relative; min-height: 1.4em; padding-left: 10ch; white-space: pre-wrap; }
.side div::before { content: attr(data-line); position: absolute; left: 4ch; width: 5ch; text-align: right; color: var(--faint); }
.side [style] { background: hsl(var(--hue) 80% 55% / .22); cursor: pointer; } .sides path { fill: hsl(var(--hue) 80% 55% / .4); }
.side [data-starts]::after { content: attr(data-starts); position: absolute; left: .3ch; top: 0; font-weight: 700; }
.side .starter, .side .unread { color: var(--faint); } .side .unread { font-style: italic; } .side div::before { font-style: normal; }
.side .starter:not([data-starts])::after { content: "given"; position: absolute; left: .3ch; top: .2em; font-size: .7em; }
.side .current { box-shadow: inset 3px 0 var(--accent); }
.side, .spread { print-color-adjust: exact; }
@media screen and (max-width: 700px) { .sides { display: block; } .sides svg { display: none; } .side { height: 32vh; font-size: .72rem; }
  .side div { padding-left: 8ch; } .side div::before { left: 2ch; } nav { gap: .2rem .6rem; font-size: .8rem; }
  nav output { width: 7.5rem; } nav button { padding: 0 .4rem; } .sides h2 { margin: .2rem 0; font-size: .95rem; line-height: 1.25; } }
@media print { nav, .sides svg { display: none; } .sides { grid-template: auto auto / 1fr 0 1fr; gap: 0 .2rem; } .side { font-size: 6.5pt; } }
`;

/** The script draws one view at a time from the data, so the page is quick however many students it holds. */
export function toSimilarPage(similarity: Similarity, hasClassPage: boolean): string {
  const { assignment, names, outside, listed, threshold, apart, spread, sources, standings, widespread } = similarity;
  const data: SimilarPageData = {
    assignment,
    names,
    outside: outside.names,
    listed,
    apart,
    spread,
    threshold,
    sources,
    standings,
  };
  const title = `${assignment}: similar sources`;
  const reasons = [...groupBy(apart, ({ reason }) => reason)].map(
    ([reason, all]) => markup`<li>${all.map(({ name }) => name).join(', ')}: ${reason}</li>`,
  );
  const stepper = (what: string) =>
    markup`<span id="${what}s"><button id="previous-${what}" aria-label="Previous ${what}">Previous</button><output id="${what}-place"></output><button id="next-${what}" aria-label="Next ${what}">Next</button></span>`;
  const body = markup`<nav id="tools" hidden><a id="back" href="#">\u2190 Back</a>${stepper('pair')}${stepper('passage')}
<span id="keeping"><button id="save">Save this pair alone</button><button id="print">Print</button></span></nav>
<div id="overview">${hasClassPage && markup`<p><a href="index.html">\u2190 Back to the class</a></p>`}<h1>${title}</h1><p>${overviewOf(similarity)} ${NO_VERDICT}</p>
<p><label>Find a student <input id="search" type="search"></label></p><ul id="found"></ul>
${notesOn(similarity, { isOnPage: true }).map((note) => markup`<p class="card">${note}</p>`)}
<div id="groups"></div>
${widespread && markup`<details id="widespread" open><summary>The passage, as ${widespread.name} has it</summary><pre tabindex="0">${widespread.lines.join('\n')}</pre></details>`}
<div id="others"></div><div id="teams"></div><div id="spread"></div>
${apart.length > 0 && markup`<h2>Not compared</h2><ul id="apart">${reasons}</ul>`}</div>
<div id="list" hidden></div><div id="pair" hidden data-note="${NO_VERDICT}"></div>${jsonElement('data', data)}`;
  return page(title, body, STYLE, 'similar');
}
