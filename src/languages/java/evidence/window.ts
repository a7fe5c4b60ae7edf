import { eventsOf } from '../../../project/events.js';
import { PICTURE_FILES } from '../../../project/evidence-gatherer.js';
import { lackOf } from '../../../project/installed.js';
import type { Ended, Space } from '../../../project/space.js';
import { dataFiles } from '../../../project/submitted.js';
import { WORK_FOLDER } from '../../../run/bubblewrap.js';
import type { WindowEvidence } from '../../../shapes/project-evidence.js';
import { GradeError } from '../../../shared/errors.js';
import { MIB, statOf } from '../../../shared/files.js';
import { compareRanks } from '../../../shared/lists.js';
import { oneLine, visible } from '../../../shared/text.js';
import type { JavaBuild } from '../project/build.js';
import { addDriver, QUICK_JVM } from '../project/drivers.js';
import type { JavaProject } from '../project/project.js';
import { findScreen, onScreen, usesWindows } from '../project/screen.js';
import { type JavaSource, mainClassOf, NOT_DATA, simpleName, uses } from '../project/sources.js';
import { NEEDS } from '../toolchain.js';
import { whyNoWindow } from './no-window.js';
import { startFolderOf } from './paths.js';

const WAIT_SECONDS = 12;
const LIMITS = { memoryBytes: 2048 * MIB, fileBytes: 32 * MIB, processes: 32, cpuMs: 60000, wallMs: 45000 };
const MOST_STARTS = 3;
const MOST_PRINTED = 3000;
/** A sound card that plays nothing, so that music at the start does not stop a program. */
const NO_SOUND_CARD = ['.asoundrc', Buffer.from('pcm.!default { type null }\n')] as const;

export interface Photographed {
  window: WindowEvidence;
  /** In the order of `PICTURE_FILES`. */
  pictures: Buffer[];
}

/** Starts the project on a screen of its own. */
export async function photograph(space: Space, project: JavaProject, build: JavaBuild): Promise<Photographed> {
  const without = (window: WindowEvidence): Photographed => ({ window, pictures: [] });
  if (!usesWindows(project.code)) return without({ summary: 'It has no window: it uses neither Swing nor JavaFX.' });
  const starters = startersOf(project);
  if (starters.length === 0) return without({ summary: 'No window opened, as no class has a main method.' });
  const isBuilt = ({ place }: JavaSource): boolean =>
    !!statOf(space.path(`classes/code/${place.replace(/java$/, 'class')}`));
  const unbuilt = { summary: 'No window opened, as it does not build here.', isUnchecked: true };
  if (!starters.slice(0, 1).every(isBuilt)) return without(unbuilt);
  const start = startFolderOf(project);
  const reasons: WindowEvidence[] = [];
  for (const starter of starters.filter(isBuilt).slice(0, MOST_STARTS)) {
    const { window, pictures, isRunning } = await tryStarter(space, project, build, mainClassOf(starter), start);
    if (pictures.length > 0) return { window, pictures };
    reasons.push(window);
    // There is no time to wait twice.
    if (isRunning) break;
  }
  // A class that did not compile is missed only when it is needed.
  const lacksClass =
    build.errors.some(({ set }) => set === 'code') && /ClassNotFound|NoClassDefFound/.test(reasons[0]?.summary ?? '');
  return without(lacksClass ? unbuilt : (reasons[0] ?? unbuilt));
}

async function tryStarter(
  space: Space,
  project: JavaProject,
  build: JavaBuild,
  mainClass: string,
  start: string,
): Promise<Photographed & { isRunning: boolean }> {
  const { events, ending } = await launch(space, project, build, mainClass, start);
  const pictures = eventsOf(events, 'picture').map(({ png }) => Buffer.from(png, 'base64'));
  const { printed: asPrinted = '', isRunning = true } = eventsOf(events, 'done')[0] ?? {};
  const whole = asPrinted.replaceAll(WORK_FOLDER, '.');
  const printed = visible(whole.replaceAll('\t', '  ').replaceAll('\r', '').slice(0, MOST_PRINTED).trim()) || undefined;
  if (pictures.length === 0) {
    const stopped = ending.kind === 'limit' && {
      summary: `No window opened before the program reached its ${ending.limit} limit.`,
      isUnchecked: true,
    };
    return { window: { ...(stopped || whyNoWindow(whole, isRunning, project, start)), printed }, pictures, isRunning };
  }
  const from =
    start === project.home ? '' : ` Its paths work only from ${start || 'the top folder'}, so it was started there.`;
  const summary = oneLine(`${mainClass} opens a window. ${describeChange(pictures)}${from}`);
  const [picture, pictureAfter] = PICTURE_FILES.slice(0, pictures.length);
  return { window: { summary, picture, pictureAfter, printed }, pictures, isRunning };
}

async function launch(
  space: Space,
  project: JavaProject,
  build: JavaBuild,
  mainClass: string,
  start: string,
): Promise<Ended> {
  const screen = await findScreen();
  if (screen === undefined) throw lackOf(NEEDS.screen);
  const program = [build.java.path, ...build.options, '-Xmx768m', '-cp', build.classPath().join(':'), mainClass];
  const args = [
    ...QUICK_JVM,
    '-cp',
    await addDriver(space, 'Window'),
    'grade.Window',
    String(WAIT_SECONDS),
    ...program,
  ];
  const ended = await space.run({
    ...onScreen(screen, { tool: build.java, args }),
    files: new Map([...dataFiles(project, start, NOT_DATA), NO_SOUND_CARD]),
    limits: LIMITS,
  });
  if (eventsOf(ended.events, 'ready').length > 0) return ended;
  const said = (ended.stderr || ended.stdout).trim().split('\n', 1).join().slice(0, 200);
  throw new GradeError(`No screen could be made (${said}). On Debian: apt-get install ${NEEDS.screen.packages}`);
}

/** The classes that can start it: first one that its build file names, and then the one that uses the most others. */
function startersOf({ code, buildFiles }: JavaProject): JavaSource[] {
  const named = [...buildFiles.matchAll(/mainClass\w*(?:\.set)?[\s>=('"]+(?:[\w.]+\/)?([\w.$]+)/g)].map(
    ([, name]) => name,
  );
  const reach = (source: JavaSource): number => {
    const reached = new Set([source]);
    for (const user of reached) for (const used of code) if (!reached.has(used) && uses(user, used)) reached.add(used);
    return reached.size;
  };
  return code
    .filter(({ hasMain, isApplication }) => hasMain || isApplication)
    .map((source) => {
      const name = mainClassOf(source);
      return {
        source,
        rank: [
          Number(!named.includes(name)),
          Number(!/^(Main|App|Start|Launch)|(Main|App|Application|Launcher)$/.test(simpleName(name))),
          Number(!source.hasMain),
          -reach(source),
        ],
      };
    })
    .sort((left, right) => compareRanks(left.rank, right.rank))
    .map(({ source }) => source);
}

function describeChange([before, after]: readonly Buffer[]): string {
  if (after === undefined) return 'It was gone after the arrow keys.';
  return before?.equals(after) ? 'It looks the same after the arrow keys.' : 'It looks different after the arrow keys.';
}
