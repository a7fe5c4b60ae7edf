import { expect, test } from 'vitest';
import { listFiles } from '../../src/build/submission.js';
import { findJavaProject } from '../../src/languages/java/project/project.js';
import { folder } from '../helpers.js';

const BOARD = 'package game;\npublic class Board {}\n';
const TEST = 'package game;\nimport org.junit.Test;\npublic class BoardTest { @Test public void t() {} }\n';

function find(files, wanted) {
  const path = folder(files);
  const { home, code, tests, resources, passedOver } = findJavaProject(
    { folder: path, files: listFiles(path) },
    wanted,
  );
  const names = (sources) => sources.map(({ file }) => file);
  return { home, code: names(code), tests: names(tests), resources: [...resources.keys()], passedOver };
}

test.each([
  [
    'Maven, two folders down',
    'a/b',
    'a/b/src/main/java/game/Board.java',
    'a/b/src/test/java/game/BoardTest.java',
    'a/b/src/main/resources',
  ],
  [
    'Gradle',
    'app',
    'app/src/main/java/game/Board.java',
    'app/src/test/java/game/BoardTest.java',
    'app/src/main/resources',
  ],
  ['Eclipse', '', 'src/game/Board.java', 'src/game/BoardTest.java', 'src'],
  ['IntelliJ', 'p', 'p/src/game/Board.java', 'p/test/game/BoardTest.java', 'p/res'],
  ['loose and renamed', '', 'Board (1).java', 'BoardTest-2.java', '.'],
])('%s', (_, home, code, tests, resources) => {
  const files = {
    [code]: BOARD,
    [tests]: TEST,
    [`${resources}/tile.png`]: 'x',
    [`${home}/./bin/game/Board.class`]: 'x',
  };
  expect(find(files)).toMatchObject({ home, code: [code], tests: [tests], resources: ['tile.png'] });
});

test('a package that is called test holds code', () => {
  expect(find({ 'src/test/Ball.java': 'package test; class Ball {}' }).code).toEqual(['src/test/Ball.java']);
});

test('modules that use each other are one project, and a stranger is not', () => {
  const files = {
    'core/src/main/java/game/Board.java': BOARD,
    'core/src/main/java/module-info.java': 'module core {}',
    'ui/src/main/java/ui/Main.java': 'package ui; import game.Board; class Main { Board b; }',
    'lab1/src/Hello.java': 'class Hello {}',
  };
  expect(find(files, ['game.Board']).code).toEqual([
    'core/src/main/java/game/Board.java',
    'ui/src/main/java/ui/Main.java',
  ]);
});

test('a backup is passed over, and two versions that could each be meant are refused', () => {
  const other = `${BOARD}// older\n`;
  expect(find({ 'backup/src/game/Board.java': other, 'work/src/game/Board.java': BOARD }, ['game.Board']).home).toBe(
    'work',
  );
  expect(find({ 'Board (1).java': other, 'Board.java': BOARD }).passedOver).toEqual([
    { file: 'Board (1).java', chosen: 'Board.java' },
  ]);
  expect(() => find({ 'one/src/game/Board.java': other, 'two/src/game/Board.java': BOARD }, ['game.Board'])).toThrow(
    'Both one and two',
  );
});
