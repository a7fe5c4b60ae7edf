import { type Markup, markup } from '../markup.js';
import { page } from './page.js';

const PLAIN_KEYS: readonly (readonly [string, string])[] = [
  ['\u2193 \u2191', 'next and previous line; Page Down, Page Up, Home and End go further'],
  ['Enter', 'comment on this line. Typing any word does that too'],
  ['Ctrl+Enter', 'in a comment: Done. \u2193 and Enter pick an earlier comment, and Tab leads to its item'],
  ['Esc', 'back to the code. It keeps a comment, and asks first if the review is finished'],
];

const SHORTCUTS: readonly (readonly [string, string])[] = [
  ['N', 'finish this review, and open the next unmarked student'],
  ['1 to 9, 0', 'tick or clear an item of the rubric'],
  ['A', 'tick the suggested items of this component'],
  ['G', 'next component'],
  ['M', 'type a mark in place of the rubric\u2019s'],
  ['S P', 'write a summary for the student, or private notes'],
  ['J K', 'next and previous remark or comment, in any file'],
  ['] [ O B', 'next and previous file; choose a file; back to the last one'],
  ['V', 'show a document as a page or as source'],
  ['C', 'comment on the whole file'],
  ['U', 'reopen this review, so that it does not count until it is finished again'],
  ['. , /', 'next and previous student, without finishing; choose a student'],
  ['H', 'hide or show names'],
];

const STYLE = `
:root { --keyword: #8250df; --string: #0a6640; --number: #953800; --type: #0550ae; --mine: #dbeafe; --starter: #69727c; }
@media (prefers-color-scheme: dark) { :root { --keyword: #d2a8ff; --string: #7ee787; --number: #ffa657; --type: #79c0ff; --mine: #17325c; --starter: #8b949e; } }
body { max-width: none; padding: 0; font-size: .92rem; }
main { display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr); height: 100vh; }
header, #bar { display: flex; gap: .6rem; align-items: center; padding: .4rem 1rem; border-bottom: 1px solid var(--line); white-space: nowrap; }
h1 { flex: 1 1 0; min-width: 5rem; margin: 0; overflow: hidden; font-size: 1.15rem; text-overflow: ellipsis; }
h2 { display: flex; justify-content: space-between; margin: .6rem 0 0; font-size: 1rem; }
#progress { min-width: 7.5rem; text-align: right; font-variant-numeric: tabular-nums; }
button { min-height: 1.9rem; padding: 0 .6rem; white-space: nowrap; }
button.main { border-color: var(--accent); color: var(--paper); background: var(--accent); } button.main kbd { color: inherit; }
select, textarea, input.mark { max-width: 100%; padding: .25rem .4rem; border: 1px solid var(--faint); border-radius: .3rem;
  font: inherit; color: inherit; background: var(--paper); }
#files { display: inline-block; min-width: 3.4rem; } #queue { width: 6.5rem; } #student { width: clamp(9.5rem, 100vw - 55rem, 15rem); } #file { width: 11rem; }
textarea { display: block; width: 100%; resize: vertical; } input.mark { width: 4rem; }
input.mark[aria-invalid=true] { outline: 2px solid var(--bad); }
kbd { padding: 0 .3rem; border: 1px solid var(--line); border-radius: .2rem; font: .8rem ui-monospace, monospace; color: var(--faint); white-space: nowrap; }
#desk { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr) clamp(21rem, 32vw, 26rem); }
#veil { position: fixed; inset: 0; opacity: 0; background: var(--paper); cursor: progress; animation: veil 0s .3s forwards; }
@keyframes veil { to { opacity: .5; } }
#hint { flex: 1 1 0; font-size: .8rem; line-height: 1.15; white-space: normal; } #bar { height: 2.9rem; padding-block: 0; }
#alerts { grid-area: 3 / 1; max-height: 40vh; overflow-y: auto; }
#alerts > * { padding: .5rem 1rem; border-top: 2px solid var(--bad); background: var(--lit); }
#alerts pre { max-height: 6rem; overflow: auto; } #alerts button { margin-right: .4rem; }
#code { grid-area: 2 / 1; overflow: auto; padding: .4rem 0 40vh; font: .85rem/1.45 ui-monospace, monospace; tab-size: 4; outline: none; }
#code > p, #code > img { max-width: 95%; margin: 1rem; }
#code > iframe, #code > video { display: block; width: calc(100% - 2rem); margin: 0 1rem; border: 0; }
#code > iframe { height: calc(100vh - 10rem); } #code > video { max-height: calc(100vh - 10rem); }
#code:has(> .document) { display: flex; flex-direction: column; padding: 0; } #code:has(> .document) > * { flex: none; }
#code:has(> .document) > .document { flex: 1; width: 100%; height: auto; min-height: 50vh; margin: 0; background: #fff; color-scheme: light; }
#concerns { margin: 0 1rem .5rem; padding: .3rem .6rem .3rem 1.6rem; border-left: 3px solid var(--bad); font: 600 .92rem/1.45 system-ui, sans-serif; background: var(--lit); }
.evidence { padding: 0 1rem; font: .92rem/1.45 system-ui, sans-serif; } .evidence section { margin-bottom: 1rem; }
.documents button { margin: 0 .3rem .3rem 0; text-align: left; white-space: normal; }
.evidence ul { margin: .3rem 0; padding-left: 1.1rem; } .evidence figure { margin: .3rem 0; }
.pictures { display: flex; gap: .6rem; } .pictures img { max-width: 100%; max-height: 24rem; border: 1px solid var(--line); }
.days { display: flex; gap: 1px; align-items: end; height: 4rem; border-bottom: 1px solid var(--faint); }
.days span { flex: 0 1 1.2rem; background: var(--accent); }
.line { position: relative; min-height: 1.45em; padding-left: 8.5ch; white-space: pre-wrap; scroll-margin: 20vh 0;
  content-visibility: auto; contain-intrinsic-height: auto 1.45em; }
.line[data-line=""] { min-height: 0; content-visibility: visible; }
.line::before { content: attr(data-line); position: absolute; left: 0; width: 5ch; text-align: right; color: var(--faint); }
.add { position: absolute; left: 5.4ch; width: 2.6ch; min-height: 0; height: 1.45em; padding: 0; border: 0; line-height: 1; font-weight: 700;
  color: var(--paper); background: var(--accent); user-select: none; }
.line[aria-current] { background: var(--card); box-shadow: inset 3px 0 var(--accent); }
.t-comment { color: var(--faint); font-style: italic; } .t-keyword { color: var(--keyword); } .t-string { color: var(--string); }
.t-number { color: var(--number); } .t-type { color: var(--type); }
.starter, .starter > span { color: var(--starter); }
.remark, .comment, #editor { max-width: 62rem; margin: .1rem 1rem .2rem 0; padding: .1rem .6rem; border-left: 3px solid var(--faint);
  font: .85rem/1.4 system-ui, sans-serif; color: var(--ink); background: var(--card); }
.finding, .warning { border-color: var(--bad); } .style { border-color: var(--number); background: var(--lit); }
.comment, #editor { border-color: var(--accent); background: var(--mine); }
.comment { display: flex; gap: .3rem; align-items: baseline; } .comment > span { flex: 1; min-width: 0; } .comment button { min-height: 1.5rem; }
#editor { padding: .5rem; white-space: normal; }
#editor p { display: flex; gap: .4rem; align-items: center; justify-content: end; margin: .4rem 0 0; scroll-margin: .5rem; }
#editor label { display: flex; flex: 1; gap: .3rem; align-items: center; min-width: 0; white-space: nowrap; } #editor select { min-width: 0; }
#editor ul { margin: 0; padding: 0; list-style: none; }
#editor ul:not(:empty)::before { content: "Or use an earlier comment:"; display: block; margin-top: .3rem; color: var(--faint); }
#editor li { padding: .15rem .4rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; cursor: pointer; }
#editor li:hover, #editor [aria-selected=true] { color: var(--paper); background: var(--accent); }
aside { display: grid; grid-area: 1 / 2 / 4; grid-template: minmax(0, 1fr) auto / minmax(0, 1fr); border-left: 1px solid var(--line); background: var(--card); }
#side { overflow-y: scroll; overflow-anchor: none; padding: 0 .8rem .8rem; }
#side > label { display: block; margin-top: .5rem; } #facts { margin: .6rem 0 0; padding-left: 1.1rem; }
footer { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: .2rem .5rem; align-items: center; padding: .5rem .8rem; border-top: 2px solid var(--line); background: var(--paper); }
#sum { white-space: nowrap; } #total { font-size: 1.15rem; } #saved { text-align: right; } #reopen, #to-summary { justify-self: start; } #finish { justify-self: end; } #finish { width: 11.5rem; min-height: 2.3rem; }
#state { grid-column: 1 / -1; }
.item { display: grid; grid-template-columns: 1.3rem 1.3rem 1fr auto; align-items: baseline; padding: .12rem .2rem; line-height: 1.3; cursor: pointer; }
.item b { margin-left: .5rem; } .item kbd { justify-self: start; } .item small { grid-column: 3 / -1; cursor: text; color: var(--faint); } .suggested { background: var(--lit); }
section:not(.chosen) kbd { visibility: hidden; } section p { margin: 0 0 .2rem; }
.own-mark { margin: .3rem 0 0; } .own-mark small { display: block; min-height: 1.5em; }
dialog { max-width: 44rem; border: 1px solid var(--line); border-radius: .5rem; color: inherit; background: var(--paper); }
#answers { display: flex; flex-wrap: wrap; gap: .5rem; margin-bottom: 0; } #question pre { max-height: 40vh; overflow: auto; background: var(--card); }
#keys h2 { display: block; } #keys th { width: 7rem; } #keys td, #keys th { padding-block: .15rem; } #modifier-hint { margin: .4rem 0 0; font-size: .8rem; }
@media (max-width: 1000px) { header { flex-wrap: wrap; } }
@media (max-width: 800px) { main, #desk { display: block; height: auto; } #bar { flex-wrap: wrap; height: auto; }
  #code { max-height: 70vh; padding-bottom: 1rem; } }
`;

/** The frame of the desk. Its script asks the server for all that belongs to the class. */
export function toDeskPage(): string {
  const modifier = markup`<span class="modifier">Alt</span>`;
  const body = markup`<header><h1 id="name">Loading</h1>
<label>Queue <select id="queue"></select></label><label>Student <select id="student"></select></label>
<button id="previous" aria-label="Previous student" title="Previous student">\u2190</button>
<button id="next" aria-label="Next student, without finishing" title="Next student, without finishing">\u2192</button>
<span id="progress" class="faint"></span><label><input id="hide" type="checkbox"> Hide names</label>
<button id="show-keys">Keys <kbd>F1</kbd></button></header>
<div id="desk"><div id="bar"><button id="back" title="Back to the last file">Back</button><label><span id="files">File</span> <select id="file"></select></label>
<button id="view" hidden></button><button id="comment-on-file">Comment on the file</button><span id="hint" class="faint"></span></div>
<div id="code" role="region" aria-label="Code" tabindex="0"></div><div id="alerts" role="alert"></div>
<aside><div id="side"><p id="modifier-hint" class="faint">Hold ${modifier} for the keys that are shown here.</p><div id="rubric"></div>
<label>Summary for the student <kbd>S</kbd><textarea id="summary" rows="2"></textarea></label>
<button id="use-summary" class="main" hidden>Use it <kbd>Ctrl+Enter</kbd></button>
<label>Private notes, for tutors only <kbd>P</kbd><textarea id="notes" rows="2"></textarea></label>
<ul id="facts" class="faint"></ul></div>
<footer><span id="state"></span><span id="sum">Total <b id="total"></b></span><b id="saved" role="status"></b>
<button id="to-summary">Summary \u2193</button><button id="reopen" hidden>Reopen <kbd>U</kbd></button><button id="finish" class="main"><span id="finish-label">Finish, and next</span> <kbd>N</kbd></button></footer></aside></div>
<div id="veil" hidden></div>
<dialog id="confirm" aria-labelledby="question"><div id="question"></div><p id="answers"></p></dialog>
<dialog id="keys">${keyTable(PLAIN_KEYS)}<h2>While you hold ${modifier}</h2>${keyTable(SHORTCUTS)}
<form method="dialog"><p><button>Close</button></p></form></dialog>`;
  return page('Review', body, STYLE, 'review');
}

function keyTable(rows: typeof SHORTCUTS): Markup {
  return markup`<table>${rows.map(([keys, action]) => markup`<tr><th scope="row"><kbd>${keys}</kbd></th><td>${action}</td></tr>`)}</table>`;
}
