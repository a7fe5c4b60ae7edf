import { dirname, join } from 'node:path';
import { sourceLanguageOf } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import type { Mount } from '../run/bubblewrap.js';
import type { Host } from '../run/host.js';
import { findTool } from '../run/interpreters.js';
import { GradeError } from '../shared/errors.js';
import { stemOf } from '../shared/recipe.js';
import { type Alter, build } from './build.js';
import { allocatorOf } from './checkers.js';
import { prepareCommand } from './command.js';
import { driverFileOf } from './driver.js';
import { NOT_NATIVE, PROGRAM_FOLDER, type Program, prepareFile } from './program.js';
import { orCorrect } from './recipe-tools.js';
import type { Source } from './stage.js';
import { readSource, stage } from './submission.js';
import type { Listed } from './target.js';

/** A program, source file or folder; a command with its arguments; or one entry of a folder that is already listed. */
export type Target = string | readonly string[] | Listed;

export async function prepare(target: Exclude<Target, string>, host: Host, workspace: string): Promise<Program> {
  if (!('folder' in target)) return prepareCommand(target, host, workspace);
  const place = { source: join(workspace, 'program'), target: PROGRAM_FOLDER };
  if (target.recipe !== undefined) return prepareSource({ ...target, recipe: target.recipe }, host, place);
  stage(target.folder, target.files, place.source);
  const program = await prepareFile(join(place.source, target.entry), join(seenAs(place, host), target.entry), host);
  return { ...program, mounts: [place, ...program.mounts] };
}

export async function prepareSource(source: Source, host: Host, place: Mount, alter?: Alter): Promise<Program> {
  const { failure, names, entry: ownEntry, used, warnings } = await build(source, place.source, host, alter);
  const entry = driverFileOf(source) ?? ownEntry;
  const language = sourceLanguageOf(entry);
  const packageName = language?.files?.packageOf?.(readSource(join(place.source, entry)));
  const run = runOf(source, language);
  const commandIn = (folder: string): string[] => {
    const values: Record<string, string> = {
      '{folder}': folder,
      '{entry}': join(folder, entry),
      '{main}': (packageName ? `${packageName}.` : '') + stemOf(entry).replace(/^[-@]/, '_'),
    };
    return run.map((word) => word.replace(/\{\w+\}/g, (name) => values[name] ?? name));
  };
  const [first = '', ...rest] = commandIn(seenAs(place, host));
  const common = { names, used, source, buildFailure: failure, warnings };
  if (source.recipe.run[0]?.startsWith('{')) {
    const [executable = ''] = commandIn(place.source);
    const allocator = failure === undefined ? allocatorOf(executable) : NOT_NATIVE;
    const lacksSanitizers = allocator.kind === 'glibc' && source.recipe.command.includes('{sanitize}');
    return {
      ...common,
      argv: [first, ...rest],
      mounts: [place],
      toolFolders: [],
      executable,
      allocator,
      lacksSanitizers,
    };
  }
  const tool = await findTool(first);
  if (tool === undefined)
    throw new GradeError(
      `Running ${source.entry} needs ${first}, which is not installed. Install it.${orCorrect(source.recipe)}`,
    );
  const mounts = [place, ...tool.mounts];
  const argv = [tool.path, ...rest];
  const script = join(seenAs(place, host), entry);
  const launcher = language?.calls && join(seenAs(place, host), language.calls.launcher);
  const callArgv = argv.flatMap((word) => (launcher && word === script ? [launcher, word] : word));
  return { ...common, argv, callArgv, mounts, toolFolders: [dirname(tool.path)], allocator: NOT_NATIVE };
}

function runOf({ folder, files, recipe }: Source, language: Language | undefined): readonly string[] {
  if (language?.quickRun === undefined || recipe.definedAt !== undefined) return recipe.run;
  const paths = [...files.map((file) => join(folder, file)), ...recipe.always_add];
  const sources = paths.filter((path) => sourceLanguageOf(path) === language);
  return language.quickRun(recipe.run, new Map(sources.map((path) => [path, readSource(path)])));
}

/** Where a program finds a folder of ours. */
export function seenAs({ source, target }: Mount, host: Host): string {
  return host.sandbox === undefined ? source : target;
}
