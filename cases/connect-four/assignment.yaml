# yaml-language-server: $schema=../assignment.schema.json
# A worked example of an assignment that is marked against a teacher's own program.
version: 1
name: connect-four

rules:
  engine: program
  reference: solution.c

parts:
  - { id: 1, title: Dropping discs, marks: 8 }
  - { id: 2, title: Winning, marks: 8 }
  - { id: 3, title: Bad input, marks: 4 }

# What a case keeps when its output is right but it misuses memory.
memory_share: 0.5

kit:
  refreshed: [kit/HANDOUT.md]
