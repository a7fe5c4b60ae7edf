import { style } from '../jobs/style.js';
import { toJson } from '../report/json.js';
import { toRemarksText } from '../report/remarks.js';
import { expectFewFiles } from '../source/parser.js';
import { loadAssignment } from '../suite/assignment.js';
import { notify, print, stdoutColours } from './terminal.js';

export async function styleCommand(
  paths: string[],
  flags: { assignment?: string; format?: 'text' | 'json'; verbose?: boolean },
): Promise<void> {
  expectFewFiles();
  const assignment = loadAssignment(flags.assignment);
  if (assignment.style === false) notify(`${assignment.name} has its style rules switched off.`);
  const remarks = await style(paths, assignment);
  print(
    flags.format === 'json' ? toJson({ version: 1, remarks }) : toRemarksText(remarks, stdoutColours(), flags.verbose),
  );
}
