import type { Result } from '../shapes/result.js';
import { tallyOf } from './boards.js';
import type { ReportFormat } from './format.js';
import { inertInLog } from './github.js';
import { whyNoScore } from './withheld.js';

const MESSAGE_LENGTH = 1000;

export const classroom: ReportFormat = {
  render: toClassroom,
  recognisedBy: /^eyJ2ZXJzaW9uIjox[\w+/=]+\n$/,
  renderError: classroomError,
};

/** The value that GitHub Classroom's reporter reads. It has one test for each part, as it must fit in a variable. */
function toClassroom(result: Result): string {
  const refusal = whyNoScore(result);
  if (refusal !== undefined) return classroomError(refusal);
  const findings = result.findings
    .map(({ message }) => message)
    .join(' ')
    .slice(0, MESSAGE_LENGTH);
  const tests = result.parts.map(({ id, title, score, max }) => ({
    name: inertInLog(`Part ${id}: ${title}`),
    status: score === max ? 'pass' : 'fail',
    // The reporter prints this in the log.
    message: inertInLog(score === max ? tallyOf(result, id) : `${tallyOf(result, id)}. ${findings}`),
    score,
    line_no: 0,
  }));
  return encode({ status: result.score === result.max ? 'pass' : 'fail', max_score: result.max, tests });
}

function classroomError(message: string): string {
  const test = { name: 'grade', status: 'error', message: inertInLog(message), score: 0, line_no: 0 };
  return encode({ status: 'error', max_score: 0, tests: [test] });
}

function encode(results: object): string {
  return `${Buffer.from(JSON.stringify({ version: 1, ...results })).toString('base64')}\n`;
}
