version: 1
name: marks
rules:
  engine: program
  reference: solution.c
  inputs: inputs.py
parts:
  - { id: 1, title: Marks, marks: 10 }
memory_share: 0.5
