import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { difference } from 'es-toolkit';
import { listFiles } from '../build/submission.js';
import { type EvidenceJob, gatherEvidence } from '../evidence/gather.js';
import { gradeSuite } from '../jobs/grade.js';
import { findProject } from '../marking/find-project.js';
import type { MarkOptions } from '../marking/marker.js';
import { createWorkspace } from '../run/tools.js';
import type { Result } from '../shapes/result.js';
import { oneLine } from '../shared/text.js';
import type { Suite } from '../suite/cases.js';
import type { ArchiveEntry } from './intake/archives.js';
import { openDownload } from './intake/download.js';
import { unpack } from './intake/unpack.js';
import { checkRequiredFiles } from './required-files.js';

export interface SubmissionJob {
  suite: Suite;
  evidence?: EvidenceJob;
  options: MarkOptions & { allowNoLeakCheck?: boolean };
}

/** For a hosted platform, where no teacher sees the concerns first: those that a student can act on become notes. */
export async function markFolder(
  suite: Suite,
  folder: string,
  options: MarkOptions,
  concerns: string[],
): Promise<Result> {
  const { entries } = await openDownload(folder, []);
  const { result } = await markSubmission({ suite, options }, entries, concerns);
  const told = [...difference(concerns, result.flags ?? []), ...uncountedParts(suite, result)];
  return { ...result, notes: [...result.notes, ...told.map(oneLine)] };
}

/** Adds to `concerns` what a person should know of the files, whether or not a mark comes of it. */
export async function markSubmission(
  { suite, options, evidence }: SubmissionJob,
  entries: readonly ArchiveEntry[],
  concerns: string[],
): Promise<{ result: Result; pictures: Map<string, Buffer> }> {
  const workspace = createWorkspace();
  try {
    const folder = join(workspace.path, 'submission');
    mkdirSync(folder);
    const unpacked = await unpack(entries, folder, evidence !== undefined);
    concerns.push(...unpacked.concerns);
    const work = { folder, files: listFiles(folder) };
    concerns.push(...checkRequiredFiles(folder, work.files, suite.assignment.required_files));
    const project = findProject(work, suite.assignment, []);
    concerns.push(...project.concerns);
    const result = await gradeSuite(project, suite, options);
    if (evidence === undefined) return { result, pictures: new Map() };
    const gathered = await gatherEvidence(work, { ...evidence, isHistoryCut: unpacked.isHistoryCut });
    return { result: { ...result, evidence: gathered.evidence }, pictures: gathered.pictures };
  } finally {
    workspace.remove();
  }
}

/** For a teacher. A student's report says as much in other words. */
export function concernsAboutMark(suite: Suite, result: Result): string[] {
  if (suite.assignment.parts.length === 0) return [];
  const ofScore = result.score === 0 ? ['scored 0'] : [];
  const isUnbuilt = result.findings[0]?.fault === 'build-failed';
  return [...(isUnbuilt ? ['build failed'] : ofScore), ...(result.flags ?? []), ...uncountedParts(suite, result)];
}

function uncountedParts({ assignment }: Suite, { parts }: Result): string[] {
  return parts
    .filter(({ id, max }) => max === 0 && assignment.parts.some((part) => part.id === id && part.marks > 0))
    .map(({ id }) => `no case of part ${id} counted`);
}
