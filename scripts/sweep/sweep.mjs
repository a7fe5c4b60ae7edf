import { groupBy, range, sortBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { pairIsNoBetter } from './checks.mjs';
import { examine } from './examine.mjs';
import { mistakesIn, shuffled } from './mistakes.mjs';
import { draw } from './random.mjs';
import { edited } from './syntax.mjs';
import { openWorkshop } from './workshop.mjs';

/**
 * A list of mistakes to try for each one that is wanted, so that `jobs` changes no choice.
 * The solutions take turns two at a time, so that even a small sweep has a pair.
 */
function deal({ solutions, language, mistakes }, count, seed) {
  const first = Math.floor(solutions.length * draw(seed, language));
  const turns = groupBy(range(count), (turn) => (first + Math.floor(turn / 2)) % solutions.length);
  return Object.entries(turns).map(([at, { length }]) => {
    const solution = solutions[at];
    const all = shuffled(mistakesIn(solution.source, language, solution.given, mistakes), `${seed} ${solution.name}`);
    return { solution, hands: range(length).map((hand) => all.filter((_, index) => index % length === hand)) };
  });
}

/** Two mistakes in one function often undo each other, and such a pair rightly scores more. */
function pairsOf(singles, seed) {
  const pairs = singles.flatMap((one, at) =>
    singles
      .slice(at + 1)
      .filter((other) => other.solution === one.solution && other.mistakes[0].function !== one.mistakes[0].function)
      .map((other) => ({ both: [one, other], place: draw(seed, one.source, other.source) })),
  );
  return sortBy(pairs, ['place']).map(({ both }) => both);
}

async function sweepSubject(workshop, subject, { seed, count, pairs, checks, jobs, onProgram }) {
  const limit = pLimit(jobs);
  // Nothing may still be running when the workshop closes.
  async function each(items, work) {
    const outcomes = await Promise.allSettled(items.map((item) => limit(work, item)));
    const failure = outcomes.find(({ status }) => status === 'rejected');
    if (failure) throw failure.reason;
    return outcomes.flatMap(({ value }) => value ?? []);
  }
  const passedOver = { unbuilt: 0, harmless: 0 };

  async function mark(solution, mistakes) {
    const source = edited(solution.source, mistakes);
    const marked = await workshop.mark(subject, solution, source);
    if (marked === undefined) passedOver.unbuilt++;
    return marked && { solution, mistakes, source, ...marked };
  }
  async function finish(program, broken = []) {
    program.broken = [...broken, ...(await examine(workshop, subject, program, checks))];
    onProgram?.(subject, program);
    return program;
  }
  async function markRight({ solution }) {
    const { result, error = 'it does not compile' } = (await mark(solution, [])) ?? {};
    if (result !== undefined && result.score === result.max) return;
    const why = result === undefined ? error : `it gets ${result.score} of ${result.max}`;
    throw new Error(`${solution.name} (${subject.name}) is not a right solution: ${why}`);
  }
  async function firstThatLoses({ solution, hand }) {
    for (const mistake of hand) {
      const program = await mark(solution, [mistake]);
      if (program === undefined) continue;
      if (program.result === undefined || program.result.score < program.result.max) return finish(program);
      passedOver.harmless++;
    }
  }
  async function markPair([one, other]) {
    const program = await mark(one.solution, [...one.mistakes, ...other.mistakes]);
    return program && finish(program, program.result && pairIsNoBetter(program.result, [one.result, other.result]));
  }

  const dealt = deal(subject, count, seed);
  await each(dealt, markRight);
  const hands = dealt.flatMap(({ solution, hands }) => hands.map((hand) => ({ solution, hand })));
  const singles = await each(hands, firstThatLoses);
  const marked = singles.filter(({ result }) => result !== undefined);
  const doubles = await each(pairsOf(marked, seed).slice(0, pairs), markPair);
  return { subject, programs: [...singles, ...doubles], passedOver };
}

/** Gives, for each subject, its `programs`, each with the checks that it has `broken`, and what was `passedOver`. */
export async function sweep(subjects, options) {
  const workshop = openWorkshop();
  try {
    const outcomes = [];
    for (const subject of subjects) outcomes.push(await sweepSubject(workshop, subject, options));
    return outcomes;
  } finally {
    workshop.close();
  }
}
