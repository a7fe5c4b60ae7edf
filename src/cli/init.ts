import { join } from 'node:path';
import { initStudent, initTeacher } from '../setup/init.js';
import { oneLine, shellQuote } from '../shared/text.js';
import { DEFAULT_ASSIGNMENT, loadAssignment, optionFor } from '../suite/assignment.js';
import { printWritten } from './terminal.js';

export function initCommand(folder: string, flags: { assignment?: string; teacher?: boolean }): void {
  const assignment = loadAssignment(flags.assignment);
  const quoted = oneLine(shellQuote(folder));
  if (flags.teacher) {
    const next = `Edit ${oneLine(join(folder, 'assignment.yaml'))} and the cases, then check them with: grade audit --assignment ${quoted}`;
    printWritten(initTeacher(assignment, folder), next);
    return;
  }
  const name = optionFor(assignment);
  const option = name === DEFAULT_ASSIGNMENT ? '' : ` --assignment ${oneLine(shellQuote(name))}`;
  printWritten(initStudent(assignment, folder), `Read the handout, then mark your work with: grade ${quoted}${option}`);
}
