import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { withStopper } from './languages.mjs';
import { quoted, shell } from './shell.mjs';
import { kit, root } from './subjects.mjs';

const SECONDS = { marking: 600, plain: 20 };
// As the kit's Makefile builds, but a pointer in place of a number is an error with any compiler.
const CC = `cc -std=gnu17 -fcommon -Werror=int-conversion -Werror=incompatible-pointer-types -DGRADE_TEXT_ONLY -I${quoted(kit)}`;

export const isGradeCommand = (command) => command.startsWith('grade ');

/** A scratch folder in which programs are handed in, marked and run, with the built `grade` on the PATH. */
export function openWorkshop() {
  const scratch = mkdtempSync(join(tmpdir(), 'grade-sweep-'));
  const bin = join(scratch, 'bin');
  mkdirSync(bin);
  const grade = `#!/bin/sh\nexec ${quoted(process.execPath)} ${quoted(join(root, 'dist/cli.cjs'))} "$@"\n`;
  writeFileSync(join(bin, 'grade'), grade, { mode: 0o755 });
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  const run = (command, cwd, seconds = SECONDS.marking) => shell(command, { cwd, env, seconds });

  /** Gives the program's folder, or nothing if it is C that does not compile. */
  async function handIn({ file, language, isExecutable }, source) {
    const folder = mkdtempSync(join(scratch, 'program-'));
    writeFileSync(join(folder, file), withStopper(source, language));
    if (language !== 'c') return folder;
    const build = isExecutable
      ? `${CC} -o 0x800 ${file} ${quoted(join(kit, 'support.c'))} -lm && rm ${file}`
      : `${CC} -fsyntax-only ${file}`;
    return (await run(build, folder)).status === 0 ? folder : undefined;
  }

  return {
    handIn,
    /** Gives nothing if it does not compile, and an `error` in place of a `result` if the grader gave none. */
    async mark(subject, { assignment }, source) {
      const folder = await handIn(subject, source);
      if (folder === undefined) return undefined;
      const target = subject.isExecutable ? './0x800' : subject.file;
      const lab = assignment === undefined ? '' : ` --assignment ${quoted(assignment)}`;
      const { status, stdout, stderr, seconds } = await run(`grade ${target} --format json${lab}`, folder);
      if (![0, 1].includes(status) || !stdout.startsWith('{'))
        return { folder, seconds, error: `grade ended with ${status}: ${stderr.trim().split('\n')[0]}` };
      const result = JSON.parse(stdout);
      const isUnbuilt = result.findings.some(({ fault }) => fault === 'build-failed' || fault === 'syntax-error');
      return isUnbuilt ? undefined : { folder, seconds, result };
    },
    runExample: (command, folder) => run(command, folder, isGradeCommand(command) ? SECONDS.marking : SECONDS.plain),
    close: () => rmSync(scratch, { recursive: true, force: true }),
  };
}
