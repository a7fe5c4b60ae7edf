import type { Host } from '../run/host.js';
import type { Tool } from '../run/interpreters.js';
import type { Warning } from '../shapes/result.js';
import { diagnosticsOf, runCompiler } from './compiler.js';

const MOST_WARNINGS = 50;
/** Newer compilers take -fpermissive to mean that old-style code gets warnings, and not errors. */
const WARNING_FLAGS = ['-Wall', '-Wextra', '-Wshadow', '-fpermissive', '-S', '-o', '/dev/null'];
/** What gcc needs in order to see a variable that may be unset, and what clang needs. */
const UNSET_FLAGS = { gcc: ['-O1', '-fno-tree-ccp'], clang: ['-Wconditional-uninitialized'] };
/** These are nearly always harmless in a beginner's program, and would bury the others. */
const NOISE =
  /\[-W(unused-(parameter|result|const-variable)|sign-compare|pointer-sign|char-subscripts|comments?|missing-(braces|field-initializers)|format-(security|truncation)|deprecated-non-prototype|old-style-declaration|unknown-pragmas|cpp|#warnings|invalid-source-encoding|misleading-character)\b/;

/** A pass of its own, with no code kept, so that no warning can change the build, whatever flags the recipe has. */
export async function findWarnings(
  compiler: Tool,
  command: readonly string[],
  files: readonly string[],
  { folder, names, host }: { folder: string; names: ReadonlyMap<string, string>; host: Host },
): Promise<Warning[]> {
  const meaning = command.filter((word) => /^-([DUI]|std=|fgnu|fcommon)/.test(word) && word.length > 2);
  const warnings = new Map<string, Warning>();
  for (const name of files) {
    const warnWith = async (flags: readonly string[]): Promise<string> =>
      (await runCompiler(compiler, [...meaning, ...flags, ...WARNING_FLAGS, `./${name}`], folder, host)).stderr;
    const asGcc = await warnWith(UNSET_FLAGS.gcc);
    const stderr = /error: .*-fno-tree-ccp/.test(asGcc) ? await warnWith(UNSET_FLAGS.clang) : asGcc;
    for (const { file, line, message } of diagnosticsOf(stderr, names))
      if (/\[-W/.test(message) && !NOISE.test(message))
        warnings.set(`${file}:${line}:${message}`, { file, line, message });
  }
  return [...warnings.values()].sort((left, right) => left.line - right.line).slice(0, MOST_WARNINGS);
}
