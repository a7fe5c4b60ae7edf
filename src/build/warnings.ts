import type { Warning } from '../result.js';
import type { Host } from '../run/host.js';
import type { Tool } from '../run/interpreters.js';
import { diagnosticsOf, runCompiler } from './compiler.js';

const MOST_WARNINGS = 50;
/** Only with -O1 does gcc see an unset variable. Newer compilers take -fpermissive to mean that old-style code gets warnings, and not errors. */
const WARNING_FLAGS = ['-O1', '-Wall', '-Wextra', '-Wshadow', '-fpermissive', '-S', '-o', '/dev/null'];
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
    const { stderr } = await runCompiler(compiler, [...meaning, ...WARNING_FLAGS, `./${name}`], folder, host);
    for (const { file, line, message } of diagnosticsOf(stderr, names))
      if (/\[-W/.test(message) && !NOISE.test(message))
        warnings.set(`${file}:${line}:${message}`, { file, line, message });
  }
  return [...warnings.values()].sort((left, right) => left.line - right.line).slice(0, MOST_WARNINGS);
}
