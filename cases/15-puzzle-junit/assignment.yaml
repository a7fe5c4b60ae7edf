# yaml-language-server: $schema=../assignment.schema.json
# The board of the 15 puzzle, marked by JUnit tests. docs/unit-tests.md explains it.
version: 1
name: 15-puzzle-junit

rules:
  engine: tests
  tests: tests
  reference: solution

parts:
  - { id: 1, title: Sliding a tile, marks: 50, tests: [SlideTest] }
  - { id: 2, title: Undo, marks: 20, tests: [UndoTest] }
  - { id: 3, title: Solved and solvable, marks: 30, tests: [GoalTest] }

style: { long-line: 100 }

kit:
  student: [kit/Board.java]
  refreshed: [kit/HANDOUT.md]
