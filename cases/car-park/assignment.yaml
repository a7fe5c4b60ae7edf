# yaml-language-server: $schema=../assignment.schema.json
# A worked example of an assignment in stages, each of which builds on those before it.
version: 1
name: car-park
stages: true

rules:
  engine: program
  reference: solution.c

parts:
  - { id: 1, title: Parking, marks: 35, inputs: inputs/stage1.py }
  - { id: 2, title: Leaving and paying, marks: 30, inputs: inputs/stage2.py }
  - { id: 3, title: Closing bays, marks: 20, inputs: inputs/stage3.py }
  - { id: 4, title: Tidying up, marks: 15, inputs: inputs/stage4.py }

memory_share: 0.5

kit:
  student: [kit/car_park.c]
  refreshed: [kit/HANDOUT.md]
