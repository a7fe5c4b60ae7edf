import type { Request } from '../../run/types.js';
import { KIB } from '../../shared/files.js';
import { toCallText } from '../../shared/literals.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import type { Answer, ProgramInput } from '../../suite/scenario.js';
import { leniencyOf } from './compare.js';

/** No case can hold much more output than this. */
export const MOST_REFERENCE_BYTES: number = 1024 * KIB;

/** With no answer, it is for the reference, and asks for all that an answer could hold. */
export function toRequest({ limits, program }: ProgramAssignment, input: ProgramInput, answer?: Answer): Request {
  const { args, stdin, files, call } = input;
  const { ignore } = leniencyOf(program, input.forgiven);
  const expected =
    answer && [answer.stdout, answer.returns, call?.text, ...Object.values(answer.changes ?? {})].join('');
  return {
    ...plainRequest(args, {
      cpuMs: 1000 * limits.cpu_seconds,
      wallMs: 1000 * limits.wall_seconds,
      outputBytes: limits.output_kb * KIB + (expected === undefined ? MOST_REFERENCE_BYTES : 2 * expected.length),
    }),
    input: stdin,
    files,
    keepsWrites: !ignore.includes('files') && (answer === undefined || answer.writes !== undefined),
    isTyped: ignore.includes('prompts'),
    call: call && toCallText({ kind: 'list', items: [{ kind: 'text', text: call.name, prefix: '' }, ...call.args] }),
  };
}

export function plainRequest(args: readonly string[], allowance: Request['allowance']): Request {
  return {
    args,
    input: '',
    allowance,
    size: 1,
    steps: () => [],
    stepAt: () => '',
    script: ({ checksLeaks }): Record<string, string> => (checksLeaks ? { GRADE_LEDGER: 'all' } : {}),
  };
}
