import { sum, uniq } from 'es-toolkit';
import type { Bin, ClassReport, LabMark, StudentRow } from '../../shapes/class-report.js';
import { addressOf, groupsOf, rangeOf } from '../../shapes/similarity.js';
import { byNumbers, caseLabel, count } from '../../shared/text.js';
import { spreadLine } from '../class-summary.js';
import { type Markup, markup } from '../markup.js';
import { titleOfGroup } from '../similar-summary.js';
import { versionLines } from '../unchecked.js';
import { bar, page } from './page.js';

const GROUPS_SHOWN = 20;
const NEEDS_A_LOOK = 'need a look';
const LATE = 'late';
const APPEAL = 'appeal';

const STYLE = `
body { max-width: none; padding-bottom: 0; } main > :not(#list) { max-width: 80rem; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); gap: 0 2rem; }
#students { border-collapse: separate; border-spacing: 0; }
#students th button { min-height: 2rem; padding: 0; border: 0; font-weight: 700; white-space: nowrap; background: none; }
#students thead th { position: sticky; top: 0; z-index: 1; vertical-align: top; background: var(--paper); } #students thead tr > :first-child { z-index: 2; }
 #students thead small { display: block; font-weight: normal; color: var(--faint); }
#students [aria-sort=ascending] button::after { content: " \\25B2"; }
#students [aria-sort=descending] button::after { content: " \\25BC"; }
#students tr > :first-child { position: sticky; left: 0; min-width: min(10rem, 30vw); max-width: min(16rem, 38vw); overflow-wrap: anywhere;
  border-right: 1px solid var(--line); background: var(--paper); }
#students .words { min-width: 14rem; overflow-wrap: anywhere; } #students .word { white-space: nowrap; }
td [data-filter], th [data-filter] { min-height: 0; padding: 0 .2rem; border: 0; color: var(--accent); text-align: left; text-decoration: underline; background: none; }
[data-filter][aria-pressed=true] { background: var(--lit); font-weight: 700; }
input[type=search] { max-width: 100%; }
select { min-height: 2.4rem; max-width: 100%; font: inherit; }
@media screen { #list { display: flex; flex-direction: column; height: 100vh; } #list .scroll { flex: 1; min-height: 12rem; overflow: auto; } }
#list h2 { margin: 0; padding-top: .5rem; } #list p { margin: .5rem 0; } #list label { display: inline-block; max-width: 100%; } #students tr.last-opened > * { background: var(--lit); }
`;

interface Column {
  title: string;
  outOf?: number;
  kind: 'number' | 'words' | 'word';
  of(row: StudentRow): Markup | string | number | undefined;
}

type BarRow = readonly [name: string | Markup, amount: string | number, share: number];

export function toTeacherPage(report: ClassReport): string {
  const { students, spread, histogram, faults, caseRates, finals, uploadSteps = [] } = report;
  const title = `${report.assignment}: ${count(students.length, 'student')}`;
  const marked = students.filter(({ auto }) => auto !== undefined).length;
  const isRun = report.parts.length > 0;
  const common = faults.map(
    (one): BarRow => [filterButton(one.fault, one.title ?? one.fault), one.students, one.students / marked],
  );
  const rates = caseRates.map(
    (one): BarRow => [caseLabel(one.part, one.name), `${one.passed} of ${one.counted}`, one.passed / one.counted],
  );
  const columns = columnsOf(report);
  const header = ({ title: name, outOf, kind }: Column): Markup =>
    markup`<th scope="col" class="${kind}"><button>${name}</button>${outOf !== undefined && markup`<small>of ${outOf}</small>`}</th>`;
  const filters = [
    [NEEDS_A_LOOK, 'Need a look', students.filter(({ status }) => status !== 'ok').length],
    ...(report.labs ? [] : [[LATE, 'Late', students.filter(isLate).length] as const]),
    ...(students.some(hasAppeal) ? [[APPEAL, 'Appeals', students.filter(hasAppeal).length] as const] : []),
  ] as const;
  const faultTable = barTable('Fault (choose one to list its students)', 'Students', common);
  const body = markup`<h1>${title}</h1>
<p>${report.totalRule ?? report.dueSource ?? (report.due === undefined ? 'No due time was given.' : `Due ${report.due}.`)}
${students.filter(({ final }) => final !== undefined).length} of ${students.length} have a final mark, out of ${report.finalMax}.
${finals && spreadLine('Final', report.finalMax, finals.spread)}
${isRun && spread && spreadLine('Automatic', report.max, spread)} ${versionLines(report).map((line) => `${line}.`)} <a href="#list" id="to-list">Go to the students</a>.</p>
${report.problems.length > 0 && markup`<ul class="bad">${report.problems.map((problem) => markup`<li>${problem}</li>`)}</ul>`}
${uploadSteps.length > 0 && markup`<h2>To upload</h2><ul>${uploadSteps.map((step) => markup`<li>${step}</li>`)}</ul>`}
<div class="pair">${finals && markup`<section id="finals"><h2>Final marks</h2>${histogramTable(finals.histogram)}</section>`}
${
  isRun &&
  markup`<section id="histogram"><h2>Automatic marks</h2>${histogramTable(histogram)}</section>
<section id="faults"><h2>Faults</h2>${faults.length === 0 ? markup`<p>None.</p>` : faultTable}</section>`
}</div>
${isRun && markup`<details id="rates" class="card"><summary>Pass rates by case, lowest first</summary>${barTable('Case', 'Passed', rates)}</details>`}
${labTable(report)}${tutorTable(report)}${similarList(report)}
<section id="list"><h2>Students</h2>
<p><label>Search <input id="search" type="search"></label> ${tutorFilter(students)} ${filters.map(([tag, label, amount]) => markup`${filterButton(tag, `${label} (${amount})`)} `)}
<span id="shown" class="faint" aria-live="polite">${students.length} shown</span> <button id="show-all" hidden>Show everyone</button></p>
<p id="more" class="faint" hidden>The table has more columns to the right: scroll it sideways.</p>
<div class="scroll" role="region" aria-label="Students" tabindex="0"><table id="students">
<thead><tr><th scope="col"><button>Student</button></th>${columns.map(header)}</tr></thead>
<tbody>${students.map((row) => studentRow(row, columns))}</tbody></table></div></section>`;
  return page(title, body, STYLE, 'teacher');
}

function tutorFilter(students: readonly StudentRow[]): Markup | undefined {
  if (students.every(({ tutor }) => tutor === undefined)) return undefined;
  const tutors = uniq(students.map(tutorOf)).sort(byNumbers);
  const options = tutors.map((tutor) => markup`<option value="${tutor}">${tutor}</option>`);
  return markup`<label>Tutor <select id="tutor"><option value="">Everyone</option>${options}</select></label>`;
}

function tutorOf({ tutor }: Pick<StudentRow, 'tutor'>): string {
  return tutor || 'No tutor named';
}

function unlessReplaced({ override }: StudentRow, amount: number | undefined): Markup | number | undefined {
  return override === undefined || amount === undefined
    ? amount
    : markup`<s title="the override replaces it">${amount}</s>`;
}

function hasAppeal({ adjustment, override }: StudentRow): boolean {
  return adjustment !== undefined || override !== undefined;
}

function isLate({ hoursLate = 0, isLateInLms = false }: StudentRow): boolean {
  return hoursLate > 0 || isLateInLms;
}

function histogramTable(histogram: readonly Bin[]): Markup {
  const tallest = Math.max(...histogram.map((bin) => bin.students));
  const rows = histogram.map((bin): BarRow => [`${bin.from} to ${bin.to}`, bin.students, bin.students / tallest]);
  return barTable('Mark', 'Students', rows);
}

function labTable({ labs }: ClassReport): Markup | undefined {
  if (labs === undefined) return undefined;
  const rows = labs.map(
    (lab) => markup`<tr><th scope="row">${linkTo(lab.page, lab.name)}</th>
${[lab.max, lab.weight, lab.handedIn, lab.marked, lab.similar].map((amount) => markup`<td class="number">${amount}</td>`)}
<td>${lab.page === undefined ? 'not marked yet' : lab.due}</td><td>${lab.suiteVersion}</td></tr>`,
  );
  return markup`<section id="labs"><h2>Labs</h2><div class="scroll" role="region" aria-label="Labs" tabindex="0"><table><thead><tr><th scope="col">Lab</th>
${['Out of', 'Weight', 'Handed in', 'With a final mark', 'Similar pairs'].map((name) => markup`<th scope="col" class="number">${name}</th>`)}
<th scope="col">Due</th><th scope="col">Tests</th></tr></thead><tbody>${rows}</tbody></table></div>
<p class="faint">Below, a grey 0 is a lab with no work, and a mark that is struck out does not count.</p></section>`;
}

function labCell({ mark, hasWork, isLeftOut, page: own }: LabMark = { hasWork: false }): Markup | undefined {
  if (mark === undefined) return undefined;
  const shown = hasWork ? linkTo(own, String(mark)) : markup`<span class="faint" title="no work">${mark}</span>`;
  return isLeftOut ? markup`<s title="not counted">${shown}</s>` : shown;
}

function linkTo(path: string | undefined, text: string): Markup {
  if (path === undefined) return markup`${text}`;
  return markup`<a href="${path.split('/').map(encodeURIComponent).join('/')}">${text}</a>`;
}

function tutorTable({ tutors = [], outOf }: ClassReport): Markup | undefined {
  if (tutors.length === 0) return undefined;
  const [marked, all] = [sum(tutors.map((one) => one.marked)), sum(tutors.map((one) => one.submissions))];
  const rows = tutors.map(
    ({ tutor, submissions, marked: done, spread }) =>
      markup`<tr><th scope="row">${tutorOf({ tutor })}</th><td class="number">${done} of ${submissions}</td>${bar(done / submissions)}
${[spread?.lowest, spread?.median, spread?.mean, spread?.highest].map((mark) => markup`<td class="number">${mark}</td>`)}</tr>`,
  );
  return markup`<section id="tutors"><h2>Marking by hand</h2><p>${marked} of ${count(all, 'submission')} marked, out of ${sum(outOf.manual)}.</p>
<div class="scroll" role="region" aria-label="Tutors" tabindex="0"><table><thead><tr><th scope="col">Tutor</th><th scope="col" class="number">Marked</th><td aria-hidden="true"></td>
${['Lowest', 'Median', 'Mean', 'Highest'].map((name) => markup`<th scope="col" class="number">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div></section>`;
}

function similarList({ similar, similarNotes = [] }: ClassReport): Markup | undefined {
  if (similar === undefined) return undefined;
  const groups = groupsOf(similar);
  const items = groups.slice(0, GROUPS_SHOWN).map((group) => {
    const { a = '', b = '' } = group.links[0] ?? {};
    const address = addressOf(group.members.length > 2 ? { group: a } : { a, b });
    return markup`<li><a href="similar.html${address}">${titleOfGroup(group)}</a>: ${rangeOf(group)}</li>`;
  });
  const amount = groups.length === 1 ? '1 pair or group stands' : `${groups.length} pairs or groups stand`;
  const outcome =
    groups.length === 0
      ? 'No pair stands out.'
      : `${amount} out from the class. That is no verdict, and changes no mark.${groups.length > GROUPS_SHOWN ? ` The first ${GROUPS_SHOWN} are listed here.` : ''}`;
  return markup`<section id="similar"><h2>Similar sources</h2><p>${outcome} ${similarNotes.join(' ')}
<a href="similar.html">See the evidence</a>.</p>${items.length > 0 && markup`<ol>${items}</ol>`}</section>`;
}

/** The final mark comes first, where a phone shows it, and then the reasons to look. */
function columnsOf({ students, labs = [], parts, manual, outOf, max, finalMax, faults }: ClassReport): Column[] {
  const titles = new Map(faults.map(({ fault, title }) => [fault, title ?? fault]));
  const number = (title: string, of: Column['of'], most?: number): Column => ({
    title,
    of,
    outOf: most,
    kind: 'number',
  });
  const ifUsed = (...columns: Column[]): Column[] =>
    columns.filter(({ of }) => students.some((row) => of(row) !== undefined));
  const faultsOf = (row: StudentRow): string | undefined =>
    row.faults.map((fault) => titles.get(fault)).join('; ') || undefined;
  return [
    number('Final', (row) => row.final, finalMax),
    { title: 'Status', kind: 'words', of: (row) => row.status },
    ...ifUsed(
      { title: 'Faults', kind: 'words', of: faultsOf },
      { title: 'Tutor', kind: 'word', of: (row) => row.tutor },
    ),
    ...labs.map(({ name, max: most }, at) => number(name, (row) => labCell(row.labs?.[at]), most)),
    ...(parts.length > 0 ? [number('Auto', (row) => row.auto, max)] : []),
    ...manual.map((name, at) => number(name, (row) => row.manual[at], outOf.manual[at])),
    ...ifUsed(
      number('Hours late', (row) => row.hoursLate),
      number('Ceiling', (row) => unlessReplaced(row, row.ceiling)),
      number('Deduction', (row) => unlessReplaced(row, row.deduction)),
      number('Adjustment', (row) => unlessReplaced(row, row.adjustment)),
      number('Override', (row) => row.override),
      { title: 'Reason', kind: 'words', of: (row) => row.reason },
      { title: 'Group', kind: 'word', of: (row) => row.group },
    ),
    ...parts.map((id, at) => number(`Part ${id}`, (row) => row.parts[at], outOf.parts[at])),
  ];
}

function filterButton(tag: string, label: string): Markup {
  return markup`<button data-filter="${tag}" title="${tag}" aria-pressed="false">${label}</button>`;
}

function barTable(what: string, amount: string, rows: readonly BarRow[]): Markup {
  return markup`<table><thead><tr><th scope="col">${what}</th><th scope="col" class="number">${amount}</th><td aria-hidden="true"></td></tr></thead>
<tbody>${rows.map(([name, value, share]) => markup`<tr><th scope="row">${name}</th><td class="number">${value}</td>${bar(share)}</tr>`)}</tbody></table>`;
}

function studentRow(row: StudentRow, columns: readonly Column[]): Markup {
  const name = linkTo(row.page, row.student);
  const tags = [
    ...row.faults,
    ...(row.status === 'ok' ? [] : [NEEDS_A_LOOK]),
    ...(isLate(row) ? [LATE] : []),
    ...(hasAppeal(row) ? [APPEAL] : []),
  ];
  const cell = ({ title, kind, of }: Column): Markup =>
    markup`<td class="${kind}${title === 'Status' && row.status !== 'ok' && ' bad'}">${of(row)}</td>`;
  return markup`<tr data-tags="${JSON.stringify(tags)}" data-id="${row.id}" data-tutor="${tutorOf(row)}"><th scope="row">${name}</th>${columns.map(cell)}</tr>\n`;
}
