import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type EvidenceJob, missingFor } from '../evidence/gather.js';
import { findHost, type HostOptions } from '../marking/host.js';
import { PICTURE_FILES } from '../project/evidence-gatherer.js';
import { statOf, writeAtomically } from '../shared/files.js';
import type { Assignment } from '../suite/assignment.js';
import { librariesOf } from '../suite/kit.js';
import { studentFolder } from './marks/records.js';

export interface EvidencePlan extends EvidenceJob {
  /** What this machine cannot gather, for the teacher. */
  remarks: string[];
}

/** Nothing for an assignment that asks for no evidence. A machine that lacks something still marks. */
export async function planEvidence(
  assignment: Assignment,
  { sandbox, runAs }: HostOptions,
): Promise<EvidencePlan | undefined> {
  const { evidence: kinds = [] } = assignment;
  if (kinds.length === 0) return undefined;
  const found = await findHost(assignment, { sandbox: sandbox === 'off' ? 'off' : 'auto', runAs });
  const host = found.sandbox === undefined && sandbox !== 'off' ? undefined : found;
  const missing = missingFor(kinds);
  const remarks = [
    ...(host === undefined ? ['No project was built or run, as there is no usable sandbox. Run: grade doctor'] : []),
    ...(missing.length > 0
      ? [
          `Some evidence is missing, as this machine lacks ${missing.map(({ name }) => name).join(', ')}. Mark again after: apt-get install ${missing.map(({ packages }) => packages).join(' ')}`,
        ]
      : []),
  ];
  return { kinds, libraries: librariesOf(assignment), host, remarks };
}

/** Nothing for a name that is no picture of that student's window. */
export function picturePath(out: string, key: string, name: string): string | undefined {
  const path = join(out, studentFolder(key), name);
  return PICTURE_FILES.some((known) => known === name) && statOf(path)?.isFile() ? path : undefined;
}

export function readPictures(out: string, key: string): Map<string, Buffer> {
  return new Map(
    PICTURE_FILES.flatMap((name) => {
      const path = picturePath(out, key, name);
      return path === undefined ? [] : [[name, readFileSync(path)]];
    }),
  );
}

/** They take the place of all that were there. */
export function writePictures(out: string, key: string, pictures: ReadonlyMap<string, Buffer>): void {
  for (const name of PICTURE_FILES) {
    const [picture, old] = [pictures.get(name), picturePath(out, key, name)];
    if (picture !== undefined) writeAtomically(join(out, studentFolder(key), name), picture);
    else if (old !== undefined) rmSync(old);
  }
}
