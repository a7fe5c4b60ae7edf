import { uniq } from 'es-toolkit';
import { LANGUAGES } from '../languages/index.js';
import { type CodeEvidence, type EvidenceAsked, orUnchecked, PICTURE_FILES } from '../project/evidence-gatherer.js';
import { GIT, type Need } from '../project/installed.js';
import type { Submitted } from '../project/submitted.js';
import type { Host } from '../run/host.js';
import type { EvidenceKind, ProjectEvidence } from '../shapes/project-evidence.js';
import { GradeError } from '../shared/errors.js';
import { readHistory } from './git.js';
import { NO_HISTORY } from './history.js';
import { signsIn } from './signs.js';

const gatherer = LANGUAGES.find(({ evidence }) => evidence)?.evidence;

export interface EvidenceJob extends EvidenceAsked {
  /** Absent where there is no sandbox, and the user has not asked to do without. */
  host: Host | undefined;
  isHistoryCut?: boolean;
}

export interface Gathered {
  evidence: ProjectEvidence;
  /** By the names of their files. */
  pictures: Map<string, Buffer>;
}

/** What cannot be found out is said to be unchecked, and never costs a student their mark. */
export async function gatherEvidence(work: Submitted, job: EvidenceJob): Promise<Gathered> {
  const { kinds, host, isHistoryCut } = job;
  const sandboxed = (): Host => {
    if (host === undefined) throw new GradeError('There is no sandbox to run it in. Run: grade doctor');
    return host;
  };
  const history = (): ReturnType<typeof readHistory> => {
    if (isHistoryCut) throw new GradeError('Its history is larger than the limit.');
    return readHistory(work, sandboxed());
  };
  const code: CodeEvidence =
    gatherer && kinds.some((kind) => kind !== 'git')
      ? await orUnchecked(() => gatherer.gather(work, job, sandboxed()), gatherer.unchecked)
      : {};
  const asked = <Value>(kind: EvidenceKind, value: Value): Value | undefined =>
    kinds.includes(kind) ? value : undefined;
  const found = {
    build: asked('build', code.build),
    tests: asked('tests', code.tests),
    window: asked('window', code.window),
    git: kinds.includes('git') ? await orUnchecked(history, (said) => ({ ...NO_HISTORY, ...said })) : undefined,
  };
  const pictures = (code.pictures ?? []).slice(0, PICTURE_FILES.length);
  return {
    evidence: { ...found, signs: signsIn(found) },
    pictures: new Map(pictures.map((picture, index) => [PICTURE_FILES[index] ?? '', picture])),
  };
}

export function needsOf(kinds: readonly EvidenceKind[]): Need[] {
  return uniq(kinds.flatMap((kind) => (kind === 'git' ? [GIT] : (gatherer?.needs[kind] ?? []))));
}

export function missingFor(kinds: readonly EvidenceKind[]): Need[] {
  return needsOf(kinds).filter((need) => need.find() === undefined);
}
