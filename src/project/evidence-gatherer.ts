import type { Host } from '../run/host.js';
import type { EvidenceKind, ProjectEvidence } from '../shapes/project-evidence.js';
import { GradeError } from '../shared/errors.js';
import { oneLine } from '../shared/text.js';
import type { Need } from './installed.js';
import type { Submitted } from './submitted.js';

export const PICTURE_FILES = ['window.png', 'window-after.png'] as const;

export type CodeEvidence = Pick<ProjectEvidence, 'build' | 'tests' | 'window'> & { pictures?: Buffer[] };
export type Unchecked = { summary: string; isUnchecked: true };

export interface EvidenceAsked {
  kinds: readonly EvidenceKind[];
  /** The paths of the teacher's libraries. */
  libraries: readonly string[];
}

/** Builds a student's project, runs their own tests, and photographs its window. */
export interface EvidenceGatherer {
  needs: Readonly<Record<Exclude<EvidenceKind, 'git'>, readonly Need[]>>;
  /** The dot files that it reads, by their paths from a project's folder. */
  settingsFiles: readonly string[];
  gather(work: Submitted, asked: EvidenceAsked, host: Host): Promise<CodeEvidence>;
  /** What stands for it where it cannot be had. */
  unchecked(said: Unchecked): CodeEvidence;
}

export async function orUnchecked<Value>(
  gather: () => Promise<Value>,
  instead: (said: Unchecked) => Value,
): Promise<Value> {
  try {
    return await gather();
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return instead({ summary: oneLine(`Not checked. ${error.message}`), isUnchecked: true });
  }
}
