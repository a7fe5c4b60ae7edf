import { sum } from 'es-toolkit';
import type { ClassReport } from '../../shapes/class-report.js';
import { groupBy } from '../../shared/lists.js';
import { byNumbers, oneLine, roundMark } from '../../shared/text.js';
import type { MarkedStudent } from '../feedback.js';
import { spreadOf } from '../marks/class-report.js';

/** How far each tutor has come, and what they give. A finished review counts for the tutor who wrote it. */
export function tutorsOf(marked: readonly MarkedStudent[]): ClassReport['tutors'] {
  const works = [...groupBy(marked, ({ person }) => person.work)].flatMap(([work, [first]]) =>
    work && first && first.row.manual.length > 0 ? [first] : [],
  );
  const queues = groupBy(works, ({ row, reviewed }) =>
    oneLine((reviewed?.progress === 'done' && reviewed.review?.tutor) || row.tutor || ''),
  );
  return [...queues]
    .sort(([left], [right]) => byNumbers(left, right))
    .map(([tutor, queue]) => {
      const totals = queue.flatMap(({ row }) =>
        row.manual.every((mark) => mark !== undefined) ? [roundMark(sum(row.manual))] : [],
      );
      return { tutor, submissions: queue.length, marked: totals.length, spread: spreadOf(totals) };
    });
}
