import { join } from 'node:path';
import { expect, test } from 'vitest';
import { column, marksOf, read } from '../../helpers.js';
import { courseOf, echoLab, term, work } from './fixtures.js';

test('a course gets one table, one feedback for each student, and an ordinary folder for each lab', async () => {
  const { out, mark } = term(courseOf({ ...echoLab('lab1'), ...echoLab('lab2') }));
  const outcome = await mark({
    'ann/lab1.py': work('lab1'),
    'ann/lab2/main.py': work('lab2', 5),
    'bob/lab2.py': work('lab2'),
  });
  expect(outcome.exitCode).toBe(0);
  expect(read(out, 'marks.csv')).toBe('student,lab1,lab2,final,status,id\nann,10,5,15,ok,\nbob,0,10,10,ok,\n');
  expect(column(marksOf(join(out, 'lab2')), 'final')).toEqual({ ann: '5', bob: '10' });
  expect(read(out, 'students/ann/feedback.txt')).toMatch(/^ann, course: 15\/20[\s\S]*lab1: 10\/10[\s\S]*lab2: 5\/10/);
  expect(read(out, 'students/bob/feedback.txt')).toContain('0/10 (no work)');
});
