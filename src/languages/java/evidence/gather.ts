import { type CodeEvidence, type EvidenceAsked, orUnchecked } from '../../../project/evidence-gatherer.js';
import { withSpace } from '../../../project/space.js';
import type { Submitted } from '../../../project/submitted.js';
import type { Host } from '../../../run/host.js';
import { buildJava } from '../project/build.js';
import { findJavaProject } from '../project/project.js';
import { describeBuild } from './build.js';
import { ownJars } from './own-jars.js';
import { runOwnTests } from './own-tests.js';
import { NO_TESTS, unchecked } from './unchecked.js';
import { photograph } from './window.js';

export async function gather(work: Submitted, { kinds, libraries }: EvidenceAsked, host: Host): Promise<CodeEvidence> {
  const project = findJavaProject(work);
  if (project === undefined || project.code.length === 0)
    return unchecked({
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
            () => photograph(space, project, built),
            (window) => ({ window, pictures: [] }),
          )
        : undefined,
    ];
    return { build, tests: own, ...photographed };
  });
}
