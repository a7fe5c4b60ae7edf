import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { errorCode, GradeError, reasonOf } from '../shared/errors.js';
import { runProgram } from './program.js';
import { EXIT, notify } from './terminal.js';

// Exiting, unlike dying of the signal, runs the handlers that kill programs and remove their folders.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
// A full disk then shows up as an error from the write, which is reported.
process.on('SIGXFSZ', () => undefined);
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') fail(new GradeError(`Cannot write the output: ${reasonOf(error)}.`));
  process.exit();
});
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});

runProgram(process.argv.slice(2)).catch(fail);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.couldNot;
    return;
  }
  process.exitCode = EXIT.couldNot;
  const path = error instanceof Error && 'path' in error ? ` ${error.path}` : '';
  if (error instanceof GradeError) notify(`grade: ${error.message}`);
  else if (errorCode(error) !== undefined && path !== '')
    notify(`grade: Cannot use${path}: ${reasonOf(error)}. Fix that, then run the same command again.`);
  else notify(`grade: The grader itself failed: ${reasonOf(error)}. Set GRADE_DEBUG=1 for details, and report it.`);
  if (process.env.GRADE_DEBUG) console.error(error);
}
