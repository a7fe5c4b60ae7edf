import { join } from 'node:path';
import type { ClassReport } from '../../shapes/class-report.js';
import type { Component } from '../../shapes/review.js';
import { GradeError } from '../../shared/errors.js';
import { statOf } from '../../shared/files.js';
import { checkSettings } from '../class-settings.js';
import type { MarkedStudent } from '../feedback.js';
import { markedStudentsOf } from '../finish.js';
import type { Gradebook } from '../lms/gradebook.js';
import { toClassReport } from '../marks/class-report.js';
import { normalName } from '../names.js';
import { CLASS_FILE, loadClass } from '../stored-class.js';
import type { PlannedLab } from './plan.js';

/** A lab as its own marks folder has it. */
export interface MarkedLab extends PlannedLab {
  out: string;
  students: MarkedStudent[];
  /** Absent while the lab has no marks, and `whyUnmarked` then says why. */
  report?: ClassReport;
  whyUnmarked?: string;
  /** The system whose export gave its students their ids. */
  lms?: Gradebook['lms'];
  similar: number;
  /** The names of those whose work it has lost to a later download. */
  removed: string[];
  manual: readonly Component[];
}

export function readMarkedLab(courseOut: string, planned: PlannedLab): MarkedLab {
  const out = join(courseOut, planned.folder);
  const unmarked = { ...planned, out, students: [], similar: 0, removed: [], manual: [] };
  if (statOf(join(out, CLASS_FILE)) === undefined) return { ...unmarked, whyUnmarked: 'not marked yet' };
  try {
    const { tally, stored } = loadClass(out);
    const settings = checkSettings(stored.paperwork);
    const students = markedStudentsOf(out, tally, settings);
    const rows = students.map(({ row }) => row);
    const report = toClassReport(tally, settings.policy, rows);
    const similar = stored.similar?.outliers.length ?? 0;
    const { policy, gradebook } = settings;
    return {
      ...planned,
      max: report.finalMax,
      out,
      students,
      report,
      lms: gradebook?.lms,
      similar,
      removed: (stored.removed ?? []).map(({ student }) => normalName(student)),
      manual: policy.manual,
    };
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return { ...unmarked, whyUnmarked: 'not fully marked, so run grade mark again' };
  }
}
