import { basename, join } from 'node:path';
import { languageOf } from '../languages/index.js';
import { initStudent, initTeacher } from '../setup/init.js';
import { initLab } from '../setup/new-lab.js';
import { GradeError } from '../shared/errors.js';
import { isLauncher, LAUNCHER_FILE } from '../shared/launcher.js';
import { oneLine, shellQuote } from '../shared/text.js';
import { loadAssignment } from '../suite/assignment.js';
import { labsAt, ownCourse } from '../suite/own-assignment.js';
import { INPUTS_FILE } from '../suite/templates.js';
import { notify, printWritten } from './terminal.js';

interface InitFlags {
  assignment?: string;
  teacher?: boolean;
  reference?: string;
  cases?: string;
  withGrader?: boolean;
}

export async function initCommand(folder: string, flags: InitFlags): Promise<void> {
  const { assignment, teacher, reference, cases } = flags;
  const quoted = oneLine(shellQuote(folder));
  const settings = oneLine(join(folder, 'assignment.yaml'));
  const isNewLab = (reference ?? cases) !== undefined;
  if (isNewLab && (!teacher || assignment !== undefined))
    throw new GradeError(
      'To make an assignment from your own program or tests, use: grade init --teacher FOLDER [--reference FILE] [--cases TESTS]',
    );
  if (isNewLab) {
    const generating =
      reference === undefined || languageOf(reference)?.mutants === undefined
        ? ''
        : `To have cases written for you, edit ${oneLine(join(folder, INPUTS_FILE))} and run: grade generate ${quoted}\n`;
    const next = `${generating}Edit ${settings} and the cases. Then mark a class with: grade mark SUBMISSIONS --assignment ${quoted} --out marks`;
    printWritten(await initLab(folder, { reference, tests: cases }, notify), next);
  } else if (teacher) {
    const next = `Edit ${settings} and the cases. If you change a game's rules, run: grade generate ${quoted}`;
    printWritten(initTeacher(loadAssignment(assignment), folder), next);
  } else await initStudentFolder(folder, flags);
}

async function initStudentFolder(folder: string, { assignment, withGrader }: InitFlags): Promise<void> {
  const labs = (assignment === undefined && ownCourse(folder)?.labs) || labsAt(assignment);
  const written = await initStudent(labs, folder, { withGrader, notify });
  const hasHandout = written.some(({ path }) => /handout/i.test(basename(path)));
  const all = ownCourse(folder)?.labs.map(({ name }) => oneLine(name)) ?? [];
  const naming =
    all.length > 1 ? `This folder holds ${all.join(', ')}. Give each file, or its folder, the name of its lab.\n` : '';
  const quoted = oneLine(shellQuote(folder));
  const command = isLauncher(join(folder, LAUNCHER_FILE)) ? `cd ${quoted} && ./grade .` : `grade ${quoted}`;
  const next = `${hasHandout ? 'Read the handout, then mark' : 'Mark'} your work with: ${command}`;
  printWritten(written, naming + next);
}
