import { expect, test } from 'vitest';
import { fits, toTestCases } from '../../src/suite/test-cases.js';

const found = (holder, method, title = method) => ({ id: `${holder} ${title}`, holder, method, title, definedIn: '' });
const JAVA = found('game.BoardTest$Undo', 'takesBack');
const PYTHON = found('unit/test_board.py::TestUndo', 'test_back');
const withParts = (...parts) => ({ parts, locate: (at) => at.join('.') });

test.each([
  [
    JAVA,
    ['BoardTest', 'game.*', '*Undo*', 'Undo#takesBack', 'takesBack()', 'BoardTest.java', 'game/BoardTest.java', '*'],
  ],
  [PYTHON, ['test_board.py', 'test_board', 'test_board.py::TestUndo::test_*', 'unit/*', 'TestUndo.test_back']],
])('a pattern names a file, a class or a method', (one, patterns) => {
  expect(patterns.filter((pattern) => !fits(one, pattern))).toEqual([]);
});

test('a pattern fits only whole names', () => {
  expect(['Board', 'takes', 'BoardTest.takesBack', 'gameXBoardTest'].filter((pattern) => fits(JAVA, pattern))).toEqual(
    [],
  );
});

test('a part with no pattern takes the rest, and a later setting overrides only what it says', () => {
  const settings = [
    { name: '*', weight: 2, hidden: true },
    { name: 'takesBack', hidden: false },
  ];
  expect(toTestCases(withParts({ id: '1' }, { id: '2', tests: ['Undo'] }), settings, [JAVA, PYTHON])).toMatchObject([
    { name: 'Undo.takesBack', part: '2', weight: 2, hidden: false },
    { name: 'TestUndo.test_back', part: '1', weight: 2, hidden: true },
  ]);
});

test('names are unique, and show no parameter', () => {
  const tests = [found('a.T', 'm'), found('b.T', 'm'), found('U', 'n', 'secret 1'), found('U', 'n', 'secret 2')];
  expect(toTestCases(withParts({ id: '1' }), [], tests).map(({ name }) => name)).toEqual([
    'a.T.m',
    'b.T.m',
    'U.n[1]',
    'U.n[2]',
  ]);
});

test('a slip in a pattern cannot change a mark silently', () => {
  const tried =
    (...parts) =>
    () =>
      toTestCases(withParts(...parts), [], [JAVA, PYTHON]);
  expect(tried({ id: '1', tests: ['Bord*'] })).toThrow('parts.0.tests.0: no test fits "Bord*"');
  expect(tried({ id: '1', tests: ['test_back[2]'] })).toThrow('names one run of a test');
  expect(tried({ id: '1', tests: ['BoardTest'] })).toThrow('no part takes the test TestUndo.test_back');
  expect(tried({ id: '1' }, { id: '2' })).toThrow('parts.1: this part gets no test');
});
