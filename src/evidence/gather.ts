import { NEEDS, type Need } from '../project/installed.js';
import { buildJava } from '../project/java-build.js';
import { findJavaProject } from '../project/java-project.js';
import { withSpace } from '../project/space.js';
import type { Submitted } from '../project/submitted.js';
import type { Host } from '../run/host.js';
import type { EvidenceKind, ProjectEvidence } from '../shapes/project-evidence.js';
import { GradeError } from '../shared/errors.js';
import { oneLine } from '../shared/text.js';
import { describeBuild } from './build.js';
import { NO_HISTORY, readHistory } from './git.js';
import { ownJars } from './own-jars.js';
import { NO_TESTS, runOwnTests } from './own-tests.js';
import { signsIn } from './signs.js';
import { PICTURE_FILES, photograph } from './window.js';

const NO_BUILD = { ok: false, errors: [], missingLibraries: [], paths: [] };
const NEEDED: Readonly<Record<EvidenceKind, readonly Need[]>> = {
  build: [NEEDS.java, NEEDS.javafx],
  tests: [NEEDS.java, NEEDS.javafx, NEEDS.junit, NEEDS.coverage],
  window: [NEEDS.java, NEEDS.javafx, NEEDS.screen],
  git: [NEEDS.git],
};

export interface EvidenceJob {
  kinds: readonly EvidenceKind[];
  /** The paths of the teacher's jars. */
  libraries: readonly string[];
  /** Absent where there is no sandbox, and the user has not asked to do without. */
  host: Host | undefined;
  isHistoryCut?: boolean;
}

export interface Gathered {
  evidence: ProjectEvidence;
  /** By the names of their files. */
  pictures: Map<string, Buffer>;
}

type JavaEvidence = Pick<ProjectEvidence, 'build' | 'tests' | 'window'> & { pictures?: Buffer[] };
type Unchecked = { summary: string; isUnchecked: true };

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
  const java: JavaEvidence = kinds.some((kind) => kind !== 'git')
    ? await orUnchecked(() => ofJava(work, job, sandboxed()), withoutJava)
    : {};
  const asked = <Value>(kind: EvidenceKind, value: Value): Value | undefined =>
    kinds.includes(kind) ? value : undefined;
  const found = {
    build: asked('build', java.build),
    tests: asked('tests', java.tests),
    window: asked('window', java.window),
    git: kinds.includes('git') ? await orUnchecked(history, (said) => ({ ...NO_HISTORY, ...said })) : undefined,
  };
  const pictures = (java.pictures ?? []).slice(0, PICTURE_FILES.length);
  return {
    evidence: { ...found, signs: signsIn(found) },
    pictures: new Map(pictures.map((picture, index) => [PICTURE_FILES[index] ?? '', picture])),
  };
}

export function missingFor(kinds: readonly EvidenceKind[]): Need[] {
  return [...new Set(kinds.flatMap((kind) => NEEDED[kind]))].filter((need) => need.find() === undefined);
}

async function ofJava(work: Submitted, { kinds, libraries }: EvidenceJob, host: Host): Promise<JavaEvidence> {
  const project = findJavaProject(work);
  if (project === undefined || project.code.length === 0)
    return withoutJava({
      summary: 'No Java source was handed in. Only files count, and not what another git branch holds.',
      isUnchecked: true,
    });
  return withSpace(host, async (space) => {
    const tests = kinds.includes('tests') ? project.tests : [];
    const built = await buildJava(space, project, {
      tests,
      libraries: [...libraries, ...ownJars(project)],
      processors: libraries,
    });
    const build = describeBuild(project, built);
    const [own, photographed] = [
      kinds.includes('tests')
        ? await orUnchecked(
            () => runOwnTests(space, project, built, build.isUnchecked === true),
            (said) => ({ ...NO_TESTS, ...said }),
          )
        : undefined,
      kinds.includes('window')
        ? await orUnchecked(
            () => photograph(space, project, built, build.isUnchecked === true),
            (window) => ({ window, pictures: [] }),
          )
        : undefined,
    ];
    return { build, tests: own, ...photographed };
  });
}

function withoutJava(said: Unchecked): JavaEvidence {
  return { build: { ...NO_BUILD, ...said }, tests: { ...NO_TESTS, ...said }, window: said };
}

async function orUnchecked<Value>(gather: () => Promise<Value>, instead: (said: Unchecked) => Value): Promise<Value> {
  try {
    return await gather();
  } catch (error) {
    if (!(error instanceof GradeError)) throw error;
    return instead({ summary: oneLine(`Not checked. ${error.message}`), isUnchecked: true });
  }
}
