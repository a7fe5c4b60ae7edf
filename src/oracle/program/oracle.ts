import { sum } from '../../shared/text.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import { exited } from '../endings.js';
import type { Oracle } from '../oracle.js';
import { Answers } from './answers.js';
import { createProgramExplainer } from './explainer.js';
import { slipsAgainst } from './mismatch.js';
import { toRequest } from './requests.js';

const KEPT_STDERR = 1024;

/** The oracle of a teacher's own program. */
export function createProgramOracle(assignment: ProgramAssignment): Oracle<ProgramScenario> {
  const answers = new Answers(assignment);
  return {
    requests: (scenario) => [toRequest(assignment, scenario[0], answers.answerTo(scenario))],
    expected(scenario) {
      const { stdout, exit } = answers.answerTo(scenario);
      return [{ stdout, stderr: '', ending: { kind: 'exit', code: exit } }];
    },
    compare({ scenario, transcripts }) {
      const demand = answers.demandOf(scenario);
      const slips = slipsAgainst(demand, transcripts[0]);
      const { input, answer } = demand;
      return {
        slips,
        isExact: slips.length === 0 && (input.matches !== undefined || transcripts[0]?.stdout === answer.stdout),
        // What a function allocates is for its caller to free.
        wasToldToEnd: input.call === undefined && transcripts.every(exited),
        marksStderr: answer.stderr !== undefined,
      };
    },
    describe([{ args, stdin, files, call, matches, forgiven }]) {
      const texts = [stdin, call?.text ?? '', ...Object.values(files)];
      const length = 1 + args.length + sum(texts.map((text) => text.length >> 4));
      return {
        key: JSON.stringify([args, stdin, files, call?.text, matches, forgiven]),
        kind: call?.name ?? 'input',
        length,
      };
    },
    abridge: ({ scenario, transcripts }) => {
      const { stderr, writes = {} } = answers.answerTo(scenario);
      return transcripts.map((transcript) => ({
        ...transcript,
        stderr: stderr === undefined ? transcript.stderr.slice(0, KEPT_STDERR) : transcript.stderr,
        writes:
          transcript.writes && Object.fromEntries(Object.entries(transcript.writes).filter(([name]) => name in writes)),
      }));
    },
    explainer: createProgramExplainer(
      (scenario) => answers.demandOf(scenario),
      assignment.program.checker === undefined,
    ),
    reference: answers,
  };
}
