version: 1
name: lists
rules:
  engine: program
  reference: solution.c
  inputs: inputs.py
parts:
  - { id: 1, title: Lists, marks: 10 }
memory_share: 0.5
