import { panelsAt } from '../../report/boards.js';
import { isFailure, type Replay, type Result } from '../../shapes/result.js';
import type { SharedOutput } from '../../shapes/similarity.js';
import { groupBy } from '../../shared/lists.js';
import { caseLabel } from '../../shared/text.js';
import { readResult } from '../marks/records.js';

/** An output is rare while no more than this share of the class prints it. */
const RARE = 0.02;
const MOST_SHOWN = 5;

/** Finds the wrong outputs that two students have in common. `keys` gives each name's result in the marks folder. */
export function sharedOutputs(
  marks: string,
  keys: ReadonlyMap<string, string>,
): (a: string, b: string) => SharedOutput[] {
  const wrong = [...keys].flatMap(([name, key]) =>
    wrongOutputs(readResult(marks, key)).map((output) => ({ name, ...output })),
  );
  const most = Math.max(3, RARE * keys.size);
  const rare = [...groupBy(wrong, ({ title, printed }) => `${title}\n${printed}`).values()].filter(
    ({ length }) => length > 1 && length <= most && (length === 2 || length <= keys.size / 2),
  );
  const byName = groupBy(
    rare.flatMap((same) => same.map((one) => ({ ...one, same }))),
    ({ name }) => name,
  );
  return (a, b) =>
    (byName.get(a) ?? [])
      .filter(({ same }) => same.some(({ name }) => name === b))
      .map(({ title, printed, boards, same }) => ({ title, printed, boards: boards(), others: same.length - 2 }))
      .sort((left, right) => left.others - right.others)
      .slice(0, MOST_SHOWN);
}

interface MisprintedCase {
  title: string;
  printed: string;
  boards(): SharedOutput['boards'];
}

/** To print nothing, or to leave the board as it was, is no sign of anything. */
function wrongOutputs(result: Result | undefined): MisprintedCase[] {
  if (result === undefined) return [];
  const { display } = result;
  return result.cases.flatMap(({ part, name, verdict, example }) => {
    const { steps = [], difference = 0 } = example?.replay ?? {};
    const printed = steps[difference]?.actual ?? example?.difference?.actual;
    const isWrong =
      isFailure(verdict) && printed !== steps[difference]?.expected && printed !== steps[difference - 1]?.actual;
    if (!printed || !isWrong) return [];
    // Only the two steps that are drawn are kept, as a class has many failures.
    const near = example?.replay && {
      ...example.replay,
      steps: steps.slice(Math.max(0, difference - 1), difference + 1),
    };
    return [{ title: caseLabel(part, name), printed, boards: boardsOf(near, display) }];
  });
}

function boardsOf(replay: Replay | undefined, display: Result['display']): MisprintedCase['boards'] {
  return () =>
    replay &&
    panelsAt(replay, replay.steps.length - 1, display).map(({ title, rows, captions }) => ({
      title: title.replace(/^yours/i, 'both print'),
      rows,
      captions,
    }));
}
