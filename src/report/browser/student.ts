import type { Display } from '../../../reference/game.js';
import { splitFrame } from '../../../reference/protocol/frames.js';
import type { Replay, ReplayStep } from '../../shapes/result.js';
import { drawBoard } from './board.js';

type Steer = (event: Event, where?: string) => void;

const players = new Map<HTMLElement, Steer>();
/** The replay that was used or opened last. */
let chosen: HTMLElement | undefined;

for (const player of document.querySelectorAll<HTMLElement>('.replay')) {
  const holder = player.closest('details');
  if (holder === null) players.set(player, startPlayer(player));
  holder?.addEventListener('toggle', () => {
    if (!players.has(player)) players.set(player, startPlayer(player));
    choose(holder.open ? player : undefined);
  });
  for (const name of ['focusin', 'click']) player.addEventListener(name, () => choose(player));
}
choose(undefined);
document.addEventListener('scroll', () => choose(chosen), { passive: true });
document.addEventListener('keydown', (event) => {
  const isOwnKey =
    event.key.startsWith('Arrow') || (event.target instanceof Element && event.target.closest('details, .replay'));
  const scrolls = event.target instanceof Element && event.target.closest('.scroll');
  if (isOwnKey && !scrolls && !event.altKey && !event.metaKey && !event.ctrlKey && chosen)
    players.get(chosen)?.(event, event.key);
});

// Only a teacher comes from the class page, whose sort and search travel in the address.
const fromClass = new URLSearchParams(location.search).get('class');
const back = document.querySelector<HTMLElement>('#back');
if (back && fromClass !== null) {
  back.hidden = false;
  back.querySelector('a')?.setAttribute('href', `../../index.html#${fromClass}`);
}

/** The arrow keys go to this replay while it is in view, and otherwise to the first that is. */
function choose(wanted: HTMLElement | undefined): void {
  const isInView = (player: HTMLElement): boolean => {
    const { top, bottom } = player.getBoundingClientRect();
    return player.closest('details')?.open !== false && bottom > 0 && top < innerHeight;
  };
  const [first] = players.keys();
  chosen = wanted && isInView(wanted) ? wanted : ([...players.keys()].find(isInView) ?? wanted ?? first);
  for (const player of players.keys()) player.classList.toggle('steered', player === chosen);
}

function startPlayer(player: HTMLElement): Steer {
  const replay: Replay = JSON.parse(player.dataset.replay ?? '{}');
  const last = replay.steps.length - 1;
  let at = replay.difference;
  const go = (event: Event, where = ''): void => {
    const targets: Record<string, number> = {
      back: at - 1,
      ArrowLeft: at - 1,
      next: at + 1,
      ArrowRight: at + 1,
      Home: 0,
      End: last,
      difference: replay.difference,
    };
    const target = targets[where];
    if (target === undefined) return;
    event.preventDefault();
    at = Math.max(0, Math.min(last, target));
    showStep(player, replay, at);
  };
  player.addEventListener('click', (event) =>
    go(event, event.target instanceof HTMLElement ? event.target.dataset.go : undefined),
  );
  const earlier = replay.steps
    .slice(0, replay.difference)
    .flatMap((step, index) => (differs(step) ? [replay.skipped + index] : []));
  const steps = `${earlier.length > 1 ? 'Steps' : 'Step'} ${earlier.slice(0, 12).join(', ')}${earlier.length > 12 ? ' and others' : ''}`;
  if (earlier.length > 0)
    player
      .querySelector('.earlier')
      ?.append(
        `${steps} also ${earlier.length > 1 ? 'differ, but cost' : 'differs, but costs'} nothing in this case. Step ${replay.skipped + replay.difference} is the first that does.`,
      );
  showStep(player, replay, at);
  return go;
}

function differs({ actual, expected, plus }: ReplayStep): boolean {
  return actual !== expected || plus !== undefined;
}

/** On the page of a course, each lab has its own. */
function displayOf(player: HTMLElement): Display {
  const holder = player.closest<HTMLElement>('[data-display]') ?? document.querySelector<HTMLElement>('[data-display]');
  return JSON.parse(holder?.dataset.display ?? '{}');
}

function outcomeOf({ difference, error }: Replay, step: ReplayStep, at: number): string {
  if (at !== difference)
    return differs(step)
      ? `\u2717 different${at < difference ? ', but it costs nothing here' : ''}`
      : '\u2713 the same';
  if (error !== undefined)
    return `\u2717 ${differs(step) ? 'an error stops the program' : 'the board is right, and then an error stops the program'}`;
  return `\u2717 ${differs(step) ? 'different' : 'the board is right, but this is where it goes wrong'}`;
}

function showStep(player: HTMLElement, replay: Replay, at: number): void {
  const { columns, skipped, steps, difference, error } = replay;
  const step = steps[at];
  if (step === undefined) return;
  const display = displayOf(player);
  const { key, action, expected, actual, plus, wrongCells, newCells } = step;
  const hasExtraTile = [...splitFrame(actual ?? '')[0]].some((digit, cell) => digit !== '0' && expected[cell] === '0');
  const lacksTile = plus?.includes('new tile') && !hasExtraTile;
  const place = key === '' ? 'the start' : `key ${key} (${action})`;
  const outcome = outcomeOf(replay, step, at);
  player.querySelector('.error')?.toggleAttribute('hidden', error === undefined || at !== difference);
  player
    .querySelector('.position')
    ?.replaceChildren(`Step ${skipped + at} of ${skipped + steps.length - 1}, ${place}: ${outcome}`);
  player.querySelector('.boards')?.replaceChildren(
    ...(at > 0 ? [drawBoard(display, columns, 'Before', steps[at - 1]?.actual)] : []),
    drawBoard(display, columns, 'Expected', expected, {
      plus,
      newCells: newCells?.filter((cell) => expected[cell] === actual?.[cell]),
    }),
    drawBoard(display, columns, 'Yours', actual, {
      wrongCells,
      newCells,
      expected,
      lacksTile,
    }),
  );
  player.querySelector('[data-go=back]')?.setAttribute('aria-disabled', String(at === 0));
  player.querySelector('[data-go=next]')?.setAttribute('aria-disabled', String(at === steps.length - 1));
}
