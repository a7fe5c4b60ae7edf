import type { Transcript } from '../../run/types.js';
import { sum } from '../../shared/text.js';
import type { ProgramAssignment } from '../../suite/assignment.js';
import type { Answer, ProgramScenario } from '../../suite/scenario.js';
import { exited } from '../endings.js';
import type { Evidence, Oracle, Slip } from '../oracle.js';
import { Answers } from './answers.js';
import { type Leniency, slipsAgainst } from './compare.js';
import { createProgramExplainer } from './explainer.js';
import { toRequest } from './reference.js';

const KEPT_STDERR = 1024;

/** What is known to be right, and how near to it a program must come. */
export interface Standard {
  leniency: Leniency;
  answerTo(scenario: ProgramScenario): Answer;
  slipsIn(evidence: Evidence<ProgramScenario>): Slip[];
}

/** The oracle of a teacher's own program. */
export function createProgramOracle(assignment: ProgramAssignment): Oracle<ProgramScenario> {
  const answers = new Answers(assignment);
  const standard: Standard = {
    leniency: assignment.program,
    answerTo: (scenario) => answers.to(scenario),
    slipsIn: ({ scenario, transcripts }) => slipsAgainst(answers.to(scenario), transcripts[0], assignment.program),
  };
  return {
    requests: (scenario) => [toRequest(assignment, scenario[0], answers.to(scenario).stdout.length)],
    expected(scenario) {
      const { stdout, exit } = answers.to(scenario);
      return [{ stdout, stderr: '', ending: { kind: 'exit', code: exit } }];
    },
    compare({ scenario, transcripts }) {
      const slips = standard.slipsIn({ scenario, transcripts });
      return {
        slips,
        isExact: slips.length === 0 && transcripts[0]?.stdout === answers.to(scenario).stdout,
        wasToldToEnd: transcripts.every(exited),
      };
    },
    describe([{ args, stdin, files }]) {
      const length = 1 + args.length + sum([stdin, ...Object.values(files)].map((text) => text.length >> 4));
      return { key: JSON.stringify([args, stdin, files]), kind: 'input', length };
    },
    abridge: ({ transcripts }) => transcripts.map(withShortStderr),
    explainer: createProgramExplainer(standard),
    reference: answers,
  };
}

function withShortStderr(transcript: Transcript): Transcript {
  return { ...transcript, stderr: transcript.stderr.slice(0, KEPT_STDERR) };
}
