import { byId } from './dom.js';
import { found, searchable } from './search.js';

const table = byId<HTMLTableElement>('students');
const search = byId<HTMLInputElement>('search');
const tutors = document.querySelector<HTMLSelectElement>('#tutor');
const body = table.tBodies[0];
const headers = [...(table.tHead?.rows[0]?.cells ?? [])];
const filters = [...document.querySelectorAll<HTMLElement>('[data-filter]')];
const rows = [...(body?.rows ?? [])].map((row) => {
  const cells = [...row.cells].map((cell) => cell.textContent ?? '');
  const tags: string[] = JSON.parse(row.dataset.tags ?? '[]');
  // The ids of faults can be searched for. "need a look" cannot, as it holds the status "ok".
  const others = [...cells, ...tags.filter((tag) => !tag.includes(' '))];
  return { row, cells, tags, ...searchable(`${cells[0]} ${row.dataset.id}`, ...others) };
});
const collator = new Intl.Collator(undefined, { numeric: true });
// The address holds the view, so that Back returns to it.
const view = new URLSearchParams(location.hash.slice(1));

search.addEventListener('input', () => change('search', search.value));
tutors?.addEventListener('change', () => change('tutor', tutors.value));
for (const button of filters)
  button.addEventListener('click', () => {
    change('only', view.get('only') === button.dataset.filter ? '' : (button.dataset.filter ?? ''));
    if (!button.closest('#list')) byId('list').scrollIntoView();
  });
byId('show-all').addEventListener('click', () => {
  search.value = '';
  for (const name of ['only', 'search', 'tutor']) change(name, '');
});
byId('to-list').addEventListener('click', (event) => {
  event.preventDefault();
  byId('list').scrollIntoView();
});
table.tHead?.addEventListener('click', ({ target }) => {
  const header = target instanceof Element ? target.closest('th') : null;
  if (header === null) return;
  change('order', view.get('sort') === titleOf(header) && !view.has('order') ? 'down' : '');
  change('sort', titleOf(header));
  sort();
});
for (const name of ['click', 'auxclick', 'contextmenu'])
  body?.addEventListener(name, ({ target }) => {
    // A lab's mark leads into that lab's folder, whose class page is not this one.
    if (!(target instanceof HTMLAnchorElement) || !target.closest('th')) return;
    change('at', target.textContent ?? '');
    target.search = `class=${encodeURIComponent(view.toString())}`;
  });
// Many systems show no scroll bar until it is used.
new ResizeObserver(() => {
  byId('more').hidden = table.offsetWidth <= (table.parentElement?.clientWidth ?? 0);
}).observe(byId('list'));
search.value = view.get('search') ?? '';
sort();
filter();
showWhatWasAsked();

function change(name: string, value: string): void {
  view.delete('at');
  if (value === '') view.delete(name);
  else view.set(name, value);
  history.replaceState(null, '', `#${view}`);
  filter();
}

function showWhatWasAsked(): void {
  if (!['at', 'only', 'search', 'sort', 'tutor'].some((name) => view.has(name))) return;
  history.scrollRestoration = 'manual';
  byId('list').scrollIntoView();
  const opened = rows.find(({ cells }) => cells[0] === view.get('at'))?.row;
  opened?.classList.add('last-opened');
  if (opened && opened.getBoundingClientRect().bottom > innerHeight) opened.scrollIntoView({ block: 'center' });
}

function filter(): void {
  const isFound = new Set(found(rows, view.get('search') ?? ''));
  const [only, tutor] = [view.get('only'), view.get('tutor')];
  for (const one of rows)
    one.row.hidden =
      !isFound.has(one) ||
      (only !== null && !one.tags.includes(only)) ||
      (tutor !== null && one.row.dataset.tutor !== tutor);
  if (tutors) tutors.value = tutor ?? '';
  for (const button of filters) button.setAttribute('aria-pressed', String(button.dataset.filter === only));
  const pressed = filters.find((button) => button.dataset.filter === only);
  const shown = rows.filter(({ row }) => !row.hidden).length;
  byId('shown').replaceChildren(`${shown} shown${pressed ? `: ${pressed.textContent}` : ''}`);
  byId('show-all').hidden = shown === rows.length;
}

/** A column is known by its title, as a later run may add or drop others. */
function titleOf(header: Element): string {
  return header.querySelector('button')?.textContent ?? '';
}

function sort(): void {
  const header = headers.find((one) => titleOf(one) === view.get('sort'));
  if (header === undefined) return;
  const sign = view.has('order') ? -1 : 1;
  for (const other of headers) other.removeAttribute('aria-sort');
  header.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const compare = header.classList.contains('number') ? compareMarks : collator.compare;
  rows.sort((left, right) => {
    const [one = '', other = ''] = [left, right].map(({ cells }) => cells[header.cellIndex]);
    // A blank is no mark, so it is neither the lowest nor the highest.
    return one === '' || other === '' ? Number(one === '') - Number(other === '') : sign * compare(one, other);
  });
  body?.replaceChildren(...rows.map(({ row }) => row));
}

function compareMarks(left: string, right: string): number {
  return Number(left) - Number(right);
}
