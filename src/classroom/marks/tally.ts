import { uniq } from 'es-toolkit';
import type { ClassReport } from '../../shapes/class-report.js';
import { isFailure, type Verdict } from '../../shapes/result.js';
import { byCodePoint } from '../../shared/text.js';
import type { Marking, StudentRecord } from './records.js';

/** What is kept of each student. The cases are only counted, so a class of any size fits in memory. */
export interface MarkedWork extends Pick<StudentRecord, 'score' | 'max'> {
  marking: Marking;
  parts: ReadonlyMap<string, number>;
  faults: string[];
  /** The ids of the unseen inputs that it fails on, if it has full marks. */
  failedUnseen: readonly string[];
}

export class Tally {
  readonly students: MarkedWork[] = [];
  /** How many students fail most cases of every part at one difference. */
  failingAlike = 0;
  readonly #rates = new Map<string, ClassReport['caseRates'][number]>();

  add({ marking, score, max, parts, cases, findings, unseen, failsEveryPartAlike }: StudentRecord): void {
    if (failsEveryPartAlike) this.failingAlike++;
    const faults = uniq(findings.map(({ fault }) => fault ?? 'not recognised'));
    this.students.push({
      marking,
      score,
      max,
      faults,
      failedUnseen: unseen?.failed ?? [],
      parts: new Map(parts.map((part) => [part.id, part.score])),
    });
    for (const { part, name, verdict } of cases) {
      const rate = this.#rates.get(`${part} ${name}`) ?? { part, name, passed: 0, counted: 0 };
      this.#rates.set(`${part} ${name}`, rate);
      if (verdict === 'passed') rate.passed++;
      if (verdict === 'passed' || isFailure(verdict as Verdict)) rate.counted++;
    }
  }

  get graderErrors(): number {
    return this.students.filter(({ marking }) => marking.unmarked?.cause === 'grader').length;
  }

  /** The hardest first. */
  get caseRates(): ClassReport['caseRates'] {
    return [...this.#rates]
      .filter(([, { counted }]) => counted > 0)
      .sort(
        ([leftKey, left], [rightKey, right]) =>
          left.passed / left.counted - right.passed / right.counted || byCodePoint(leftKey, rightKey),
      )
      .map(([, rate]) => rate);
  }
}
