version: 1
name: grid
rules:
  engine: program
  reference: solution.c
parts:
  - { id: 1, title: Grid, marks: 10 }
memory_share: 0.5
