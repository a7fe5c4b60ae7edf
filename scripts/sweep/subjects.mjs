import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LANGUAGES } from './languages.mjs';
import { WORDING } from './mistakes.mjs';
import { givenLines } from './starter.mjs';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const kit = join(root, 'cases/0x800/kit');
const LABS = join(root, 'test/programs/labs');
const GAMES = ['a', 'd', 'e', 'h'].map((name) => join(root, `test/programs/0x800/beginners/${name}.c`));
export const KINDS = ['source', 'executable', 'labs', ...Object.keys(LANGUAGES), 'stages', 'wording'];

const read = (...path) => readFileSync(join(...path), 'utf8');

function games(paths) {
  const task = read(kit, '0x800.c');
  const solutions = paths.map((path) => {
    const source = read(path);
    return { name: basename(path, '.c'), source, task, given: givenLines(source, task) };
  });
  return ['source', 'executable'].map((name) => ({
    name,
    kinds: [name],
    language: 'c',
    file: '0x800.c',
    isGame: true,
    isExecutable: name === 'executable',
    solutions,
  }));
}

function labs(language, isCalled) {
  const { file } = LANGUAGES[language];
  const solutions = readdirSync(LABS)
    .filter((name) => existsSync(join(LABS, name, file)))
    .map((name) => ({
      name,
      source: read(LABS, name, file),
      task: read(LABS, name, 'cases.yaml'),
      assignment: join(LABS, name),
    }))
    .filter(({ task }) => task.includes('- call:') === isCalled);
  return { name: isCalled ? `${language}-calls` : language, kinds: ['labs', language], language, file, solutions };
}

/** Each lab has its solution in solution.c. */
function inStages(homes) {
  const solutions = homes.map((home) => {
    const source = read(home, 'solution.c');
    return { name: basename(home), source, task: '', assignment: resolve(home) };
  });
  const subject = { language: 'c', file: 'solution.c', hasStages: true, solutions };
  return [
    { ...subject, name: 'stages', kinds: ['stages'] },
    { ...subject, name: 'wording', kinds: ['wording'], mistakes: WORDING },
  ];
}

/** A subject is a row of the table: some right solutions, and the way that they are handed in. */
export function subjectsOf(kinds = KINDS, solutions = GAMES, staged = [join(root, 'cases/car-park')]) {
  const all = [
    ...games(solutions),
    ...Object.keys(LANGUAGES).flatMap((one) => [labs(one, false), labs(one, true)]),
    ...inStages(staged),
  ];
  return all.filter((subject) => subject.solutions.length > 0 && subject.kinds.some((kind) => kinds.includes(kind)));
}
