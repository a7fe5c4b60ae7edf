import type { CaseResult, Example, Finding, Result } from '../../shapes/result.js';
import { caseLabel, count } from '../../shared/text.js';
import { failedCases, tallyOf } from '../boards.js';
import { blocksOf } from '../difference.js';
import type { ReportFormat } from '../format.js';
import { type Markup, markup } from '../markup.js';
import { otherWarnings, styleCommand } from '../places.js';
import { styleLines } from '../plain.js';
import { type Feedback, hasWords, titleOf } from '../statement.js';
import { versionLines } from '../unchecked.js';
import { bar, page } from './page.js';
import { REPLAY_STYLE, replayPlayer } from './replay.js';
import { SOURCE_STYLE, sourceListings, tutorSection, warningItems, whereToLook, withOwnAnchors } from './source.js';

const STYLE = `
.log { overflow-x: auto; white-space: pre; }
.lab { margin-top: 3rem; border-top: 3px solid var(--line); } .lab > h2:first-child { font-size: 1.5rem; }
.exact { max-height: 18rem; white-space: pre; }
.statement { max-width: 36rem; table-layout: fixed; overflow-wrap: anywhere; } .statement td { text-align: right; } .statement tr:last-child > * { font-weight: 700; }
`;

export const html: ReportFormat = { render: toStudentPage, recognisedBy: /--ink: #\w+; --faint: /, ending: '.html' };

function toStudentPage(result: Result): string {
  return toFeedbackPage({ student: '', assignment: result.assignment, result });
}

export function toFeedbackPage(feedback: Feedback): string {
  const { result, labs = [] } = feedback;
  const contents = labs.map((lab, at) => markup`<li><a href="#lab${at}">${titleOf(lab)}</a></li>`);
  const body = markup`<p id="back" hidden><a href="../../index.html">\u2190 Back to the class</a></p>
<h1 data-display="${JSON.stringify(result?.display ?? {})}">${titleOf(feedback)}</h1>
${sectionsOf(feedback)}${labs.length > 0 && markup`<h2>Feedback on each lab</h2><ul>${contents}</ul>${labs.map(labSection)}`}`;
  return page(titleOf(feedback), body, STYLE + REPLAY_STYLE + SOURCE_STYLE, 'student');
}

function labSection(lab: Feedback, at: number): Markup {
  return markup`<section id="lab${at}" class="lab" data-display="${JSON.stringify(lab.result?.display ?? {})}">
<h2>${titleOf(lab)}</h2>${withOwnAnchors(sectionsOf(lab), `lab${at}`)}</section>`;
}

function sectionsOf(feedback: Feedback): Markup {
  const { result, statement, tutor } = feedback;
  const named = result?.sources ?? [];
  const sources = [...named, ...(tutor?.sources.filter(({ file }) => !named.some((one) => one.file === file)) ?? [])];
  const lines = statement?.lines.map(
    ([label, value]) => markup`<tr><th scope="row">${label}</th><td>${value}</td></tr>`,
  );
  const isRun = result !== undefined && result.parts.length > 0;
  return markup`${lines && markup`<table class="statement"><tbody>${lines}</tbody></table>`}
${hasWords(tutor) && tutorSection(tutor, sources)}
${isRun && lines && markup`<h2>The automatic mark</h2>`}${isRun && resultSections(result)}
${sourceListings(sources, feedback)}`;
}

function resultSections(result: Result): Markup {
  const failed = failedCases(result);
  const isUnbuilt = result.findings[0]?.fault === 'build-failed';
  const warnings = otherWarnings(result);
  const parts = result.parts.map(
    ({ id, title, score, max }) => markup`<tr><th scope="row">${id}: ${title}</th>
<td class="number ${score === max ? 'good' : 'bad'}">${score === max ? '\u2713' : '\u2717'} ${score}/${max}</td>
${bar(score / max)}<td>${tallyOf(result, id)}</td></tr>`,
  );
  return markup`<table><thead><tr><th scope="col">Part</th><th scope="col" class="number">Mark</th><td aria-hidden="true"></td>
<th scope="col">Cases</th></tr></thead><tbody>${parts}</tbody></table>
${result.findings.length > 0 && markup`<h2>What to fix</h2>${result.findings.map((finding, index) => findingCard(finding, index, result))}`}
${failed.length === 0 ? markup`<p class="good">\u2713 No case failed.</p>` : !isUnbuilt && markup`<h2>Failed cases</h2>${failed.map(caseCard)}`}
${warnings.length > 0 && markup`<h2>Compiler warnings, which cost no marks</h2>${warningItems(warnings, result.sources)}`}
${styleSection(result)}
${result.notes.length > 0 && markup`<h2>Notes</h2>${result.notes.map(note)}`}
${result.methodNotes && markup`<details><summary>How the other parts were tested</summary>${result.methodNotes.map(note)}</details>`}
${versionLines(result).map((line) => markup`<p class="faint">${line}</p>`)}`;
}

function note(text: string): Markup {
  return markup`<p style="white-space:pre-wrap">${text}</p>`;
}

function styleSection(result: Result): Markup | Markup[] {
  const { style = [], styleRemarks = 0, sources } = result;
  if (style.length === 0) return styleLines(result).map((line) => markup`<p class="faint">${line}</p>`);
  const more = styleRemarks - style.length;
  return markup`<h2>Style</h2><p>${count(styleRemarks, 'remark')}, not counted in this mark. A tutor may take marks for style.</p>
${warningItems(style, sources)}${more > 0 && markup`<p>To read the other ${more}, run: ${styleCommand(result)}</p>`}`;
}

function findingCard(finding: Finding, index: number, { sources }: Result): Markup {
  const { message, hint, log, example, warnings } = finding;
  return markup`<section class="card finding"><h3>${index + 1}. ${message}</h3>${log && markup`<pre class="log" tabindex="0">${log}</pre>`}${hintLine(hint)}${example && exampleBlock(example)}
${whereToLook(finding, sources)}${warnings && markup`<p><b>The compiler warns</b></p>${warningItems(warnings, sources)}`}</section>\n`;
}

function caseCard({ part, name, verdict, message, hint, example, diff }: CaseResult): Markup {
  return markup`<details class="card"><summary>${caseLabel(part, name)} <span class="bad">(${verdict})</span></summary>
<p>${message}</p>${hintLine(hint)}${example && exampleBlock(example)}${block(diff)}</details>\n`;
}

function exampleBlock(example: Example): Markup {
  const { replay, stderr, command } = example;
  const blocks = blocksOf(example, 100).map(
    ({ title, lines }) => markup`${title}:<pre class="scroll exact" tabindex="0">\n${lines.join('\n')}</pre>`,
  );
  return markup`${blocks}${replay && replayPlayer(replay)}${stderr && markup`Standard error:${block(stderr)}`}Try it:${block(command)}`;
}

function hintLine(hint: string | undefined): Markup | undefined {
  return hint ? markup`<p><b>Hint:</b> ${hint}</p>` : undefined;
}

function block(text: string | undefined): Markup | undefined {
  return text ? markup`<pre>${text}</pre>` : undefined;
}
