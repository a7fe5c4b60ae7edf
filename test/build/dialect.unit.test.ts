import { expect, test } from 'vitest';
import { hintForBuild } from '../../src/build/build-hints.js';
import { DIALECT_FLAGS } from '../../src/languages/c/dialect.js';
import { c } from '../../src/languages/c/index.js';
import { bundledAssignments, loadAssignment } from '../../src/suite/assignment.js';
import { KIT, read } from '../helpers.js';

test("the kit's Makefile has the grader's flags", () => {
  const words = read(KIT, 'Makefile').split(/\s+/);
  const names = DIALECT_FLAGS.filter((flag) => flag !== '-w').map((flag) => flag.replace('-Wno-', ''));
  expect(names.filter((name) => !words.includes(name))).toEqual([]);
});

test.each(bundledAssignments())('%s builds C with the one list of flags', (name) => {
  const commands = loadAssignment(name).builds.filter(({ command }) => command[0] === '{cc}');
  expect(commands.map(({ command }) => command.includes('{dialect}'))).toEqual([true]);
});

test('bool with no header gets the line to add', () => {
  expect(hintForBuild("0x800.c:3:5: error: unknown type name 'bool'\n", c)).toContain('#include <stdbool.h>');
});
