import { describe, expect, test } from 'vitest';
import { grade, render } from '../../src/index.js';
import { toTeacherPage } from '../../src/report/html/teacher-page.js';
import { statementOf } from '../../src/report/statement.js';
import { open } from '../browser.js';
import { cases, DUE, faulty, mark, right } from '../classroom/fixtures.js';
import { edited, file, folder, sourceOf } from '../helpers.js';

const LATE = '2027-04-25 02:00';
const { out, report } = await mark(folder({ 'raised/game': right, 'replaced/game': faulty }), {
  due: DUE,
  roster: `student,submitted,style,adjustment,override,reason,tutor
raised,${LATE},20,2.5,,The handout was unclear,T1
replaced,${LATE},20,2.5,80,Marked by hand,T10
`,
});

describe('the class page', () => {
  const NAMES = ['José Álvarez', "Dara O'Brien", 'student1'];
  const students = Array.from({ length: 60 }, (_, n) => ({
    ...report.students[1],
    student: NAMES[n] ?? `other ${n + 100}`,
    tutor: n % 2 === 0 ? 'T10' : 'T1',
    final: n % 3 === 0 ? undefined : n,
  }));
  const path = file('index.html', toTeacherPage({ ...report, students }));
  const column = (page, at) => page.locator(`#students tbody tr:not([hidden]) > :nth-child(${at})`).allTextContents();

  test.each([1024, 1920])(
    'at %i px, with appeals, Status and Faults are in view, and so is the header when the rows scroll',
    async (width) => {
      const { page } = await open(path, { viewport: { width, height: 700 } });
      await page.getByRole('link', { name: 'Go to the students' }).click();
      await page.mouse.move(400, 400);
      await page.mouse.wheel(0, 9000);
      await expect.poll(async () => (await page.locator('#students tr').last().boundingBox()).y).toBeLessThan(700);
      for (const name of ['Status', 'Faults']) {
        const box = await page.locator('#students thead th', { hasText: name }).boundingBox();
        expect([box.x + box.width <= width, box.y >= 0 && box.y < 200]).toEqual([true, true]);
      }
    },
  );

  test('filters by tutor, and finds names as people type them', async () => {
    const { page } = await open(path);
    for (const [typed, names] of [
      ['Álvarez, José', [NAMES[0]]],
      ['o’brien', [NAMES[1]]],
      ['T1', students.filter(({ tutor }) => tutor === 'T1').map(({ student }) => student)],
    ]) {
      await page.getByLabel('Search').fill(typed);
      expect(await column(page, 1)).toEqual(names);
    }
    await page.getByRole('button', { name: 'Show everyone' }).click();
    await page.locator('#tutor').selectOption('T1');
    await page.reload();
    expect(await column(page, 5)).toEqual(Array(30).fill('T1'));
  });

  test('puts blank marks last, whichever way it is sorted', async () => {
    const { page } = await open(path);
    for (const first of ['1', '59']) {
      await page.getByRole('button', { name: /^Final/ }).click();
      const marks = await column(page, 2);
      expect([marks[0], marks.indexOf('')]).toEqual([first, 40]);
    }
  });
});

describe("the student's page", () => {
  const shownTo = async (name) => {
    const { page } = await open(`${out}/students/${name}/feedback.html`);
    return (await page.locator('.statement tr').allInnerTexts()).join('\n');
  };

  test('adds up after an adjustment that passes the ceiling', async () => {
    const said = await shownTo('raised');
    expect(said).toMatch(
      /\(before the adjustment\)\t70\nMark after the late penalty\t70\/100\nAdjustment\t\+2\.5\n.*\nFinal mark\t72\.5\/100$/,
    );
  });

  test('shows neither the adjustment nor the ceiling that an override discards', async () => {
    const said = await shownTo('replaced');
    expect(said).toMatch(/Override \(replaces the marks above\)\t80\n.*\nFinal mark\t80\/100$/);
    expect(said).not.toMatch(/Adjustment|ceiling|highest/);
  });

  test('says why a deduction that is larger than the mark leaves 0', () => {
    const row = {
      ...report.students[0],
      ceiling: undefined,
      deduction: 100,
      sums: { earned: 31, afterPenalty: 0, adjusted: 2.5 },
      final: 2.5,
    };
    expect(Object.fromEntries(statementOf(row, report).lines)).toMatchObject({
      'Late deduction (the most that it can be)': '-100',
      'Mark after the late penalty (never below 0)': '0/100',
    });
  });

  test('a replay shows a misuse of memory that leaves every board right', async () => {
    const twice =
      'static void __attribute__((destructor)) tidy(void) { char *volatile p = malloc(1); free(p); free(p); }\nint main(';
    const source = edited(sourceOf('right.c'), 'int main(', twice);
    const { page } = await open(file('report.html', render(await grade(file('0x800.c', source), { cases }), 'html')));
    const replay = page.locator('.finding .replay').first();
    expect(await replay.innerText()).toMatch(/✗ the board is right, and then an error stops the program\s+Double free/);
    await replay.getByRole('button', { name: 'Back' }).click();
    expect(await replay.innerText()).not.toContain('Double free');
    await replay.getByRole('button', { name: 'The error' }).click();
    expect(await replay.innerText()).toContain('Double free');
  });
});
