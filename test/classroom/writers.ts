import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { glibcRandom } from '../../reference/random.js';
import { folder, marksOf, read, run } from '../helpers.js';
import { askDesk, marked, startDesk, stop } from './desk.js';

const STUDENTS = ['ada', 'bea', 'cy'];

/**
 * In each round two desks save one student at once, while `grade mark` may bring an appeal, and any of them may be killed.
 * Every save that was answered and every appeal must be there at the end, and after each run that ended.
 */
export async function interleave(rounds, seed) {
  const next = glibcRandom(seed);
  const below = (limit) => next() % limit;
  const { out, command } = await marked(STUDENTS);
  const desks = [await startDesk(out, '--port', '0'), await startDesk(out, '--port', '0')];
  const appealsFile = join(folder(), 'appeals.csv');
  const [answered, appeals] = [[], {}];
  const counts = { refused: 0, kills: 0, appeals: 0 };

  const save = async (desk, student, text) => {
    for (;;) {
      const { status, body } = await askDesk(desk, '/review', student);
      expect([status, body.unreadable]).toEqual([200, undefined]);
      const comments = [...body.review.comments, { file: 'main.c', line: 1, code: '', text }];
      const review = { ...body.review, done: true, components: { style: { items: ['globals'] } }, comments };
      const answer = await askDesk(desk, '/review', student, { review, revision: body.revision });
      if (answer.status === 200) return answered.push([student, text]);
      expect(answer.status).toBe(409);
      counts.refused++;
    }
  };
  const saveOrDie = (...what) =>
    save(...what).catch((error) => {
      if (!(error instanceof TypeError)) throw error;
    });
  const expectAppeals = () => {
    const rows = marksOf(out);
    for (const [student, adjustment] of Object.entries(appeals))
      expect(Number(rows[student].adjustment)).toBe(adjustment);
  };
  const appeal = async (student, adjustment, killMs) => {
    const lines = Object.entries({ ...appeals, [student]: adjustment }).map((cells) => `${cells},Appeal\n`);
    writeFileSync(appealsFile, `student,adjustment,reason\n${lines.join('')}`);
    const start = () => run([...command, '--roster', appealsFile]);
    if (killMs !== undefined) {
      const doomed = start();
      await setTimeout(killMs);
      doomed.kill('SIGKILL');
      await doomed;
      counts.kills++;
    }
    expect((await start()).exitCode).toBe(0);
    appeals[student] = adjustment;
    counts.appeals++;
  };
  const killDesk = async (at, ms) => {
    await setTimeout(ms);
    await stop(desks[at], 'SIGKILL');
    desks[at] = await startDesk(out, '--port', '0');
    counts.kills++;
  };

  for (let round = 0; round < rounds; round++) {
    const student = STUDENTS[below(STUDENTS.length)];
    const events = desks.map((desk, at) => saveOrDie(desk, student, `round ${round} at desk ${at}`));
    if (below(4) === 0) {
      events.push(appeal(student, (round + 1) / 100, below(3) === 0 ? below(400) : undefined));
      // This one's update comes while the run is under way.
      events.push(setTimeout(below(200)).then(() => saveOrDie(desks[0], student, `round ${round}, later`)));
    }
    if (below(10) === 0) events.push(killDesk(below(2), below(25)));
    await Promise.all(events);
    expectAppeals();
  }

  for (const desk of desks) await stop(desk, 'SIGINT');
  expectAppeals();
  await run(['review', out, '--update']);
  for (const student of STUDENTS) {
    const kept = parse(read(out, 'reviews', `${student}.yaml`)).comments.map(({ text }) => text);
    expect(kept).toEqual(
      expect.arrayContaining(answered.flatMap(([whose, text]) => (whose === student ? [text] : []))),
    );
    expect(Number(marksOf(out)[student].final)).toBeCloseTo(20 + (appeals[student] ?? 0));
  }
  return { answered: answered.length, ...counts };
}
