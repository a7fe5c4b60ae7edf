import { basename, join } from 'node:path';
import { listFiles, stage } from '../../../build/submission.js';
import { requiredTool } from '../../../project/installed.js';
import type { Space } from '../../../project/space.js';
import { cached, contentsOf } from '../../../run/cache.js';
import { identityOfFile } from '../../../run/tool-identity.js';
import { GradeError } from '../../../shared/errors.js';
import { statOf } from '../../../shared/files.js';
import { PACKAGE_ROOT } from '../../../shared/package.js';
import { oneLine } from '../../../shared/text.js';
import { NEEDS } from '../toolchain.js';

const NATIVE_FOLDER = join(PACKAGE_ROOT, 'src/languages/java/native');
export const QUICK_JVM: readonly string[] = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

const SOURCES = {
  Compile: ['Compile', 'Events'],
  RunTests: ['RunTests', 'Orders', 'Watchdog', 'Events'],
  Coverage: ['Coverage', 'Events'],
  Window: ['Window', 'Events'],
  MediaManager: ['MediaManager'],
} as const;

type Driver = keyof typeof SOURCES;

/** Puts one of our Java programs in a space, and gives its class path. It is compiled once for each machine. */
export async function addDriver(space: Space, name: Driver, jars: readonly string[] = []): Promise<string> {
  const javac = (await requiredTool('javac', NEEDS.java)).path;
  const sources = SOURCES[name].map((file) => join(NATIVE_FOLDER, `${file}.java`));
  const inputs = [...[javac, ...jars].map(identityOfFile), ...contentsOf(sources, basename)];
  const folder = await cached(name, inputs, (path) => compile(javac, sources, jars, path));
  // Another run may be reading it.
  if (statOf(space.path(name)) === undefined) stage(folder, listFiles(folder), space.path(name));
  return space.inside(name);
}

async function compile(javac: string, sources: string[], jars: readonly string[], folder: string): Promise<void> {
  const { execa } = await import('execa');
  const options = ['-nowarn', '-proc:none', '-XDstringConcat=inline', '-cp', [folder, ...jars].join(':')];
  const quick = QUICK_JVM.map((flag) => `-J${flag}`);
  const { failed, stderr } = await execa(javac, [...quick, ...options, '-d', folder, ...sources], { reject: false });
  if (failed)
    throw new GradeError(
      `${javac} cannot build the grader's own Java code (${oneLine(stderr.split('\n', 1).join())}). It needs Java 11 or later. Run: grade doctor`,
    );
}
