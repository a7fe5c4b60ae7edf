import { uniq } from 'es-toolkit';
import type { Remark } from '../shapes/result.js';
import { groupBy } from '../shared/lists.js';
import { count, someOf } from '../shared/text.js';
import { inertInLog } from './github.js';
import { type Colours, indent, NO_COLOURS, wrap } from './plain.js';

const EXAMPLES = 3;

/** Like remarks stand together: the first few in full, and then only the lines of the rest. */
export function toRemarksText(remarks: readonly Remark[], colours: Colours = NO_COLOURS, isWhole = false): string {
  const groups = [...groupBy(remarks, ({ file, rule }) => `${file} ${rule}`).values()].map((like) => {
    const [shown, rest] = isWhole ? [like, []] : [like.slice(0, EXAMPLES), like.slice(EXAMPLES)];
    const advice = /(?<=[.?] )[^.?]+\.$/.exec(like[0]?.message ?? '')?.[0] ?? '';
    const lines = shown.flatMap(({ file, line, message }) =>
      wrap(`${file}:${line}: ${message.slice(0, message.length - advice.length)}`),
    );
    const more =
      rest.length === 0
        ? []
        : wrap(
            `and ${rest.length} more, on ${rest.length > 1 ? 'lines' : 'line'} ${someOf(uniq(rest.map(({ line }) => String(line))))}`,
          );
    return [`${colours.bold(like[0]?.rule ?? '')}: ${advice}`, ...indent([...lines, ...more])].join('\n');
  });
  const total =
    remarks.length === 0
      ? 'No remarks on style.'
      : `${count(remarks.length, 'remark')} on style. Only a tutor can give or take marks for it.`;
  return inertInLog(`${[...groups, total].join('\n\n')}\n`);
}
