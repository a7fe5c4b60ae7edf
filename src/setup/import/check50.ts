// check50's simple checks: the steps under `checks` in a .cs50.yaml.
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { GradeError } from '../../shared/errors.js';
import { isInside, statOf } from '../../shared/files.js';
import { bytesOf, escapedPattern } from '../../shared/text.js';
import { unusedName } from '../../suite/write-cases.js';
import { readYaml } from '../../suite/yaml.js';
import { readCommand } from './command.js';
import { type Imported, type ImportedCase, readData } from './imported.js';

const lines = z.union([z.string(), z.array(z.string())]).transform((typed) => [typed].flat().join('\n'));
const stepSchema = z.looseObject({
  run: z.string(),
  stdin: lines.optional(),
  stdout: lines.optional(),
  exit: z.string().optional(),
});
const fileSchema = z.looseObject({ check50: z.unknown() });
const checksSchema = z.looseObject({ checks: z.record(z.string(), z.unknown()) });

type Step = z.output<typeof stepSchema>;

/** grade builds the program itself. */
const BUILD_STEP = /^\s*(make|gcc|cc|clang|g\+\+|clang\+\+|javac)\b[^;&|]*$/;
const SOURCE = /\.(c|cc|cpp|java|py)$/;

export function importCheck50(path: string): Imported {
  const file = readYaml(path, fileSchema);
  const checks = checksSchema.safeParse(file.value.check50).data?.checks;
  if (checks === undefined)
    throw new GradeError(
      `${file.locate(['check50', 'checks'])}: these checks are Python code, and grade runs no code from tests. It reads checks that are written in YAML, with run, stdin, stdout and exit.`,
    );
  const cases: ImportedCase[] = [];
  const left: string[] = [];
  let program: string | undefined;
  for (const [name, steps] of Object.entries(checks)) {
    for (const [index, typed] of [steps].flat().entries()) {
      const leave = (why: string): number =>
        left.push(`${file.locate(['check50', 'checks', name, index])}: "${name}" ${why}.`);
      const step = stepSchema.safeParse(typed).data;
      if (step !== undefined && BUILD_STEP.test(step.run)) continue;
      const command = step && readCommand(step.run);
      const stdinFile = command?.stdinFile && besideChecks(path, command.stdinFile);
      if (step === undefined || Object.keys(step).some((key) => !(key in stepSchema.shape)))
        leave('has a step that is not made of run, stdin, stdout and exit');
      else if (command === undefined || (command.stdinFile && !stdinFile)) leave(`needs a shell for: ${step.run}`);
      else if (!startsOwnProgram(step.run) || (program ?? command.program) !== command.program)
        leave(`runs ${command.program}, which is not this lab's program`);
      else {
        program = command.program;
        const stdin = stdinFile ? readData(stdinFile) : command.stdin;
        const files = command.args.flatMap((word) =>
          besideChecks(path, word) ? [[word, readData(join(dirname(path), word))]] : [],
        );
        const unused = unusedName(name, new Set(cases.map((one) => one.name)));
        cases.push({ name: unused, args: command.args, stdin, files: Object.fromEntries(files), ...demandsOf(step) });
      }
    }
  }
  return { cases, left, rules: { file: program && SOURCE.test(program) ? program : undefined } };
}

/** check50 looks for the text anywhere in the output, and with no exit code takes any. */
function demandsOf({ stdin, stdout = '', exit }: Step): Partial<ImportedCase> {
  const asPython = (text: string): string => text.replaceAll('\\n', '\n').replaceAll('\\t', '\t');
  return {
    ...(stdin !== undefined && { stdin: bytesOf(`${asPython(stdin)}\n`) }),
    matches: escapedPattern(asPython(stdout)),
    exit: exit || '0',
    ignore: exit ? ['files'] : ['exit_code', 'files'],
  };
}

function startsOwnProgram(run: string): boolean {
  return /(^|\|)\s*(\.\/|(python3?|java|sh|bash|perl|node|ruby)\s+[^-\s])/.test(run);
}

function besideChecks(path: string, name: string): string | undefined {
  const file = join(dirname(path), name);
  return isInside(file, dirname(path)) && statOf(file)?.isFile() ? file : undefined;
}
