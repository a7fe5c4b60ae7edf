import { sumBy } from 'es-toolkit';
import type { GitEvidence, Place, ProjectEvidence, WindowEvidence } from '../../../shapes/project-evidence.js';
import { VIDEO } from '../../../shapes/review.js';
import { button, element } from '../dom.js';
import { shownPaths } from './file-list.js';
import { NO_MASK } from './mask.js';
import { addressOf } from './server.js';
import type { GoTo, Sitting } from './sitting.js';

const DAY_MS = 86400000;
const MOST_BARS = 90;
const DOCUMENT = /(^|\/)readme[^/]*$|\.(pdf|md|markdown|docx?)$/i;

export function evidenceOf(sitting: Sitting, { build, tests, window, git }: ProjectEvidence, goTo: GoTo): HTMLElement {
  const { mask } = sitting;
  const section = (title: string, summary: string, ...details: (HTMLElement | false | undefined)[]): HTMLElement =>
    element('section', {}, element('h2', {}, title), element('p', {}, mask(summary)), ...details);
  const places = (found: readonly Place[]): HTMLElement | false =>
    listOf(
      found.map(({ file, line, message }) => [
        button(mask(`${file.split('/').at(-1)}:${line}`), () => goTo({ file, line })),
        ` ${mask(message)}`,
      ]),
    );
  return element(
    'div',
    { className: 'evidence' },
    documentsOf(sitting, goTo),
    build && section('Build', build.summary, places([...build.errors, ...build.paths])),
    window &&
      section(
        'Window',
        window.summary,
        picturesOf(sitting, window),
        places(window.at ? [window.at] : []),
        folded('What it printed', window.printed && element('pre', {}, mask(window.printed))),
      ),
    tests &&
      section(
        'Its own tests',
        tests.summary,
        listOf(tests.failures.map(({ name, message }) => [element('b', {}, mask(name)), ` ${mask(message)}`])),
      ),
    git && section('Git history', git.summary, ...(git.commits > 0 ? historyOf(sitting, git) : [])),
  );
}

/** Of a set of web pages, such as Javadoc, only the first is listed, and nothing that came with it. */
function documentsOf(sitting: Sitting, goTo: GoTo): HTMLElement | false {
  const { files } = sitting.student;
  const sites = files
    .filter((file) => /(^|\/)index\.html$/.test(file))
    .map((file) => file.slice(0, -'index.html'.length));
  const isLicence = (file: string): boolean => sites.some((site) => file.startsWith(`${site}legal/`));
  const documents = [
    ...files.filter((file) => (DOCUMENT.test(file) || VIDEO.test(file)) && !isLicence(file)),
    ...(sites.length > 0
      ? sites.map((site) => `${site}index.html`)
      : files.filter((file) => file.endsWith('.html')).slice(0, 1)),
  ];
  const pathOf = shownPaths(sitting);
  const buttons = documents.map((file) => button(pathOf(file), () => goTo({ file })));
  return buttons.length > 0 && element('p', { className: 'documents' }, 'Open: ', ...buttons);
}

function picturesOf({ student }: Sitting, { picture, pictureAfter }: WindowEvidence): HTMLElement {
  const shown = Object.entries({ 'At the start': picture, 'After Left, Up, Right and Down': pictureAfter });
  const figures = shown.flatMap(([alt, file]) => {
    if (file === undefined) return [];
    const image = element('img', { src: addressOf('/picture', { student: student.key, file }), alt });
    return [element('figure', {}, image, element('figcaption', { className: 'faint' }, alt))];
  });
  return element('div', { className: 'pictures' }, ...figures);
}

function historyOf(
  { mask }: Sitting,
  { commits: all, days, branches, authors, messages }: GitEvidence,
): (HTMLElement | false)[] {
  const isNamed = mask === NO_MASK;
  const people = authors.map(({ name, commits }, index) => `${isNamed ? name : `author ${index + 1}`} (${commits})`);
  return [
    chartOf(days),
    element('p', {}, `Branches: ${mask(branches.join(', ')) || 'none'}`),
    element('p', {}, `Commits by: ${people.join(', ')}`),
    messages.length < all && element('p', {}, `These are the newest ${messages.length} of its ${all} commits.`),
    listOf(messages.map(({ date, message }) => [element('span', { className: 'faint' }, date), ` ${mask(message)}`])),
  ];
}

/** A bar for each day, or for each few days of a long history. */
function chartOf(days: GitEvidence['days']): HTMLElement | false {
  const dated = days
    .map(({ date, commits }) => ({ day: Date.parse(date) / DAY_MS, commits }))
    .filter(({ day }) => Number.isFinite(day));
  const [first, last] = [dated[0]?.day, dated.at(-1)?.day];
  if (first === undefined || last === undefined) return false;
  const step = Math.ceil((last - first + 1) / MOST_BARS);
  const counts = Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, bar) =>
    sumBy(dated, ({ day, commits }) => (Math.floor((day - first) / step) === bar ? commits : 0)),
  );
  const most = Math.max(...counts);
  const bars = counts.map((commits, bar) => {
    const made = element('span', {
      title: `${new Date((first + bar * step) * DAY_MS).toISOString().slice(0, 10)}: ${commits}`,
    });
    made.style.height = `${(100 * commits) / most}%`;
    return made;
  });
  const caption = `Commits over time. Each bar is ${step === 1 ? 'a day' : `${step} days`}, and the highest is ${most}.`;
  return element(
    'figure',
    {},
    element('div', { className: 'days', ariaHidden: 'true' }, ...bars),
    element('figcaption', { className: 'faint' }, caption),
  );
}

function listOf(items: readonly (HTMLElement | string)[][]): HTMLElement | false {
  return items.length > 0 && element('ul', {}, ...items.map((parts) => element('li', {}, ...parts)));
}

function folded(title: string, content: HTMLElement | '' | undefined): HTMLElement | false {
  return !!content && element('details', {}, element('summary', {}, title), content);
}
