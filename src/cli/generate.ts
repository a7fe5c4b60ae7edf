import { relative } from 'node:path';
import { regenerate } from '../setup/regenerate.js';
import { oneLine, shellQuote } from '../shared/text.js';
import { asGame, loadAssignment } from '../suite/assignment.js';
import { printWritten } from './terminal.js';

export async function generateCommand(folder: string): Promise<void> {
  const quoted = oneLine(shellQuote(folder));
  const next = `Check the result with: grade audit --assignment ${quoted}\nMake a student's folder with: grade init FOLDER --assignment ${quoted}`;
  const written = await regenerate(asGame(loadAssignment(folder)));
  printWritten(
    written.map((file) => ({ ...file, path: relative('.', file.path) })),
    next,
  );
}
