import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { notesOn } from '../../report/similar-summary.js';
import { groupsOf } from '../../shapes/similarity.js';
import { statOf } from '../../shared/files.js';
import { byCodePoint } from '../../shared/text.js';
import { canParse } from '../../source/parser.js';
import { readSources } from '../../source/read.js';
import { compare } from '../../source/similar/compare.js';
import { digest } from '../marks/records.js';
import type { Tally } from '../marks/tally.js';
import { readClass, type StoredClass } from '../stored-class.js';
import { readWork } from '../work.js';
import { SIMILAR_FILES, writeSimilarity } from './files.js';
import { sharedOutputs } from './outputs.js';
import { teamsIn } from './teams.js';

const MOST_OUTLIERS = 1000;

/** Compares the work in a marks folder, unless that is switched off, already done, or there is no source. */
export async function compareMarked(
  out: string,
  tally: Tally,
  paperwork: StoredClass['paperwork'],
): Promise<StoredClass['similar']> {
  const { assignment, similarity, starters = [] } = paperwork.policy;
  const teams = teamsIn(out, tally, paperwork);
  const markings = tally.students.map(({ marking }) => marking).sort((left, right) => byCodePoint(left.key, right.key));
  const of = digest([
    starters,
    [...teams],
    markings.map(({ student, submission, cases, settings, grader }) => [student, submission, cases, settings, grader]),
  ]);
  const earlier = readClass(out)?.similar;
  const paths = SIMILAR_FILES.map((name) => join(out, name));
  if (similarity !== false && earlier?.of === of && paths.every(statOf)) return earlier;

  const students = (similarity === false ? [] : markings).map((marking) => {
    const work = readWork(out, marking);
    return {
      name: marking.student,
      team: teams.get(marking.student),
      sources: work ? readSources(work.folder, work.files) : [],
      problem: work ? undefined : marking.unmarked?.reason,
    };
  });
  if (!students.some(({ sources }) => sources.length > 0) || !(await canParse())) {
    // Those that grade similar put here are not ours to remove.
    for (const path of earlier ? paths : []) rmSync(path, { force: true });
    return undefined;
  }
  const keys = new Map(markings.map(({ student, key }) => [student, key]));
  const found = await compare({ assignment, students, against: [], starters, sharedOutputs: sharedOutputs(out, keys) });
  writeSimilarity(out, found, true);
  const outlying = found.pairs.filter(({ score }) => score >= found.threshold);
  // However many pairs a ring has, every group stays whole.
  const kept = new Set([...outlying.slice(0, MOST_OUTLIERS), ...groupsOf(outlying).flatMap(({ links }) => links)]);
  return { of, outliers: outlying.filter((pair) => kept.has(pair)), notes: notesOn(found) };
}
