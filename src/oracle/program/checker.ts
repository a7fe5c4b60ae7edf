import { createHash } from 'node:crypto';
import type { Host } from '../../run/host.js';
import type { Files, Transcript } from '../../run/types.js';
import { QuotingError } from '../../shared/errors.js';
import { KIB, MIB } from '../../shared/files.js';
import { isNoValue } from '../../shared/literals.js';
import { bytesOf, showBytes } from '../../shared/text.js';
import { plainRecipes } from '../../suite/recipes.js';
import type { Answer, ProgramInput } from '../../suite/scenario.js';
import { answerOf } from '../endings.js';
import { plainRequest } from './requests.js';
import { TeacherProgram, troubleIn } from './teacher-program.js';

type Checked = NonNullable<Transcript['checked']>;

const LIMITS = { memoryBytes: 1024 * MIB, fileBytes: 64 * MIB, processes: 32 };
const ALLOWANCE = { cpuMs: 20000, wallMs: 30000, outputBytes: 256 * KIB };
const REASON_SHOWN = 400;
const FILE_NAMES = ['.grade/input', '.grade/expected', '.grade/actual'] as const;

/** The teacher's program that says whether an output is right. */
export class Checker {
  readonly program: TeacherProgram;
  /** Many students print the same. */
  readonly #verdicts = new Map<string, Promise<Checked>>();

  constructor(path: string) {
    this.program = new TeacherProgram('checker', path, plainRecipes(), LIMITS);
  }

  /** `own` is the answer to be checked. With no host, only a verdict that it has given before is given. */
  check(input: ProgramInput, answer: Answer, own: Answer, host: Host | undefined): Promise<Checked> | undefined {
    const [given, expected, actual] = FILE_NAMES;
    const files = {
      ...input.files,
      [given]: input.call === undefined ? input.stdin : bytesOf(`${input.call.text}\n`),
      [expected]: asText(answer),
      [actual]: asText(own),
    };
    const key = createHash('sha256').update(JSON.stringify(files)).digest('base64');
    const verdict = this.#verdicts.get(key) ?? (host && this.#ask(files, input.caseName, host));
    if (verdict !== undefined) this.#verdicts.set(key, verdict);
    return verdict;
  }

  async #ask(files: Files, caseName: string, host: Host): Promise<Checked> {
    const [run] = await this.program.run([{ ...plainRequest(FILE_NAMES, ALLOWANCE), files }], host);
    if (run === undefined) throw new RangeError('The checker was not run.');
    const { exit } = answerOf(run);
    const said = showBytes(run.stdout.trim() || run.stderr.trim(), REASON_SHOWN);
    const trouble =
      troubleIn(run) ?? (exit > 1 ? `Its exit code is ${exit}${said && `, and it says "${said}"`}.` : undefined);
    if (trouble === undefined) return { isRight: exit === 0, reason: said };
    throw new QuotingError(
      `${this.program.title} is at fault in the case "${caseName}", so no mark would be fair. ${trouble} Whatever a student prints, it must exit with 0 for right or 1 for wrong.`,
    );
  }
}

/** After what a function prints come the value that it returns and the arguments that it changes, one to a line. */
function asText({ stdout, returns, changes = {} }: Answer): string {
  const values = [...(returns === undefined || isNoValue(returns) ? [] : [returns]), ...Object.values(changes)];
  return stdout + bytesOf(values.map((value) => `${value}\n`).join(''));
}
