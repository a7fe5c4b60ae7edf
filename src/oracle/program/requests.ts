import { compact, mapValues, sumBy } from 'es-toolkit';
import type { Request } from '../../run/types.js';
import { KIB, MIB } from '../../shared/files.js';
import { toCallText } from '../../shared/literals.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import { dataAt, MOST_DATA_BYTES } from '../../suite/case-data.js';
import type { Answer, ProgramInput } from '../../suite/scenario.js';
import { leniencyOf } from './compare.js';

/** A case file can hold little more output than this. */
const MOST_INLINE_BYTES = MIB;

export function mostReferenceBytes({ data }: ProgramInput): number {
  return dataAt(data, 'stdout') === undefined ? MOST_INLINE_BYTES : MOST_DATA_BYTES;
}

/** With no answer, it is for the reference, and asks for all that an answer could hold. */
export function toRequest({ limits, program }: ProgramAssignment, input: ProgramInput, answer?: Answer): Request {
  const { args, stdin, files, call, cpuSeconds, data } = input;
  const { ignore } = leniencyOf(program, input.forgiven);
  const expected = answer && [answer.stdout, answer.returns, call?.text, ...Object.values(answer.changes ?? {})];
  const answerBytes = expected ? 2 * sumBy(compact(expected), ({ length }) => length) : mostReferenceBytes(input);
  return {
    ...plainRequest(args, {
      cpuMs: 1000 * (cpuSeconds ?? limits.cpu_seconds),
      wallMs: 1000 * Math.max(limits.wall_seconds, 2 * (cpuSeconds ?? 0)),
      outputBytes: limits.output_kb * KIB + answerBytes,
    }),
    input: stdin,
    files,
    runBits: data && mapValues(files, (_, name) => dataAt(data, 'files', name)?.isExecutable),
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
