import { sum } from 'es-toolkit';
import type { ProgramAssignment } from '../../suite/assignment.js';
import type { ProgramScenario } from '../../suite/scenario.js';
import { exited } from '../endings.js';
import type { Oracle } from '../oracle.js';
import { Answers } from './answers.js';
import { createProgramExplainer } from './explainer.js';
import { createGenerator, createUnseen } from './generator.js';
import { slipsAgainst } from './mismatch.js';
import { openMutants } from './mutants.js';
import { toRequest } from './requests.js';
import { keyOf, likeInputs, smallerInputs } from './smaller.js';
import { createWording } from './wording/wording.js';

const KEPT_STDERR = 1024;

/** The oracle of a teacher's own program. */
export function createProgramOracle(assignment: ProgramAssignment): Oracle<ProgramScenario> {
  const answers = new Answers(assignment);
  const { sampler } = answers;
  const smaller = (scenario: ProgramScenario): ProgramScenario[] => {
    if (sampler.generator !== undefined) return likeInputs(scenario, sampler.poolFor(scenario));
    return assignment.program.checker === undefined ? smallerInputs(scenario) : [];
  };
  return {
    requests: (scenario) => [toRequest(assignment, scenario[0], answers.answerTo(scenario))],
    expected(scenario) {
      const { stdout, exit } = answers.answerTo(scenario);
      return [{ stdout, stderr: '', ending: { kind: 'exit', code: exit } }];
    },
    compare({ scenario, transcripts }) {
      const expectation = answers.expectationFor(scenario);
      const slips = slipsAgainst(expectation, transcripts[0]);
      const { input, answer } = expectation;
      return {
        slips,
        isExact: slips.length === 0 && (input.matches !== undefined || transcripts[0]?.stdout === answer.stdout),
        // What a function allocates is for its caller to free.
        wasToldToEnd: input.call === undefined && transcripts.every(exited),
        marksStderr: answer.stderr !== undefined || input.matchesStderr === true,
      };
    },
    describe(scenario) {
      const [{ args, stdin, files, call, part }] = scenario;
      const length =
        1 + args.length + sum([stdin, call?.text ?? '', ...Object.values(files)].map((text) => text.length >> 4));
      return { key: keyOf(scenario), kind: call?.name ?? 'input', length, part };
    },
    abridge: ({ scenario, transcripts }) => {
      const { stderr, writes = {} } = answers.answerTo(scenario);
      const isMarked = stderr !== undefined || scenario[0].matchesStderr;
      return transcripts.map((transcript) => ({
        ...transcript,
        stderr: isMarked ? transcript.stderr : transcript.stderr.slice(0, KEPT_STDERR),
        writes:
          transcript.writes && Object.fromEntries(Object.entries(transcript.writes).filter(([name]) => name in writes)),
      }));
    },
    explainer: createProgramExplainer((scenario) => answers.expectationFor(scenario), smaller),
    wording: assignment.program.exact ? undefined : createWording((scenario) => answers.expectationFor(scenario)),
    reference: answers,
    generator: sampler.generator && createGenerator(answers),
    unseen: sampler.generator && createUnseen(answers),
    mutation: { calledFunctions: (host) => sampler.calledFunctions(host), open: (host) => openMutants(answers, host) },
  };
}
