# yaml-language-server: $schema=../assignment.schema.json
version: 1
name: 0x800

# After a change here, or to arguments or marks, run: grade generate .
rules:
  engine: merge
  sizes: { 4x4: 2048 }
  odds: { 2: 1, 4: 1 }
  spawns_by: library
  tiles: hex
  undo_depth: unlimited
  keys: { up: w, left: a, down: s, right: d, undo: u, restart: r, quit: q, yes: y }
  refusal: Please enter a valid populate string

arguments: [populate, seed]

parts:
  - id: 0
    title: New and free a board
    marks: 10
    judges: [start]
    carries: [populate, move, ending]
    functions: [newBoard, freeBoard]
  - id: 1
    title: Populate
    marks: 20
    judges: [populate]
    carries: [start, move, ending]
    functions: [populateBoard]
  - id: 2
    title: Moves
    marks: 30
    judges: [move, ending]
    carries: [start]
    functions: [moveUp, moveLeft, moveDown, moveRight]
  # Restart and undo are written in main, and in whatever else it calls.
  - id: 3
    title: Restart
    marks: 5
    judges: [restart]
    carries: [start, populate, move, ending, undo]
    functions: [main]
  - id: 4
    title: Undo
    marks: 10
    judges: [undo]
    carries: [start, populate, move, ending]
    functions: [main]

# What a mistake of form, such as a stray line, costs, as a share of one part.
form_share: 0.1
# What a case keeps when its output is right but it misuses memory.
memory_share: 0.5

limits:
  cpu_seconds: 2
  cpu_seconds_per_key: 0.01
  wall_seconds: 4
  wall_seconds_per_key: 0.12
  memory_mb: 256
  output_kb: 16
  files_kb: 1024
  processes: 32

builds:
  - source: 0x800.c
    always_add: [kit/support.c]
    add_if_missing: [kit/0x800.h]
    stand_ins: stand-ins.c
    defines: { TEXT_ONLY: 1, DEBUG: 0 }
    command:
      - "{cc}"
      - -g
      - -O0
      - "{sanitize}"
      - "{dialect}"
      - -DGRADE_TEXT_ONLY
      - -I.
      - -o
      - program
      - "{sources}"
      - support.c
      - -lm
    run: ["{folder}/program"]

no_frames:
  - output: '\x1b\['
    fault: text-mode-off
    message: The program draws the board in colour, and the grader needs it as plain text.
    hint: Set TEXT_ONLY to 1 in 0x800.h and build it again, or give grade the source file.
  - output: "[Bb]oard.*(exist|not.*(creat|made))"
    fault: no-board
    message: newBoard returns NULL, so there is no board to play on.
    hint: Write newBoard first. Every other part needs it.

kit:
  student: [kit/0x800.c, kit/0x800.h]
  refreshed: [kit/support.c, kit/Makefile, kit/HANDOUT.md]

manual:
  - name: style
    marks: 25
    # For grade review. Each item that the tutor ticks comes off the 25.
    rubric:
      - {
          id: comments,
          title: Comments are missing or say little,
          marks: -3,
          rules: [header-comment, function-comment],
        }
      - {
          id: names,
          title: Names are unclear or inconsistent,
          marks: -3,
          rules: [short-name, mixed-naming, constant-name],
        }
      - {
          id: layout,
          title: Layout hides the structure,
          marks: -3,
          rules: [indentation, indent-width, tabs, braces, long-line],
        }
      - { id: constants, title: Numbers stand where constants should, marks: -2, rules: [magic-number, ascii-code] }
      - { id: hard-coded, title: Values are hard-coded where a loop would do, marks: -4, rules: [unrolled-loop] }
      - { id: repetition, title: Code is repeated where a function would do, marks: -4, rules: [repetition] }
      - {
          id: functions,
          title: Functions are too long or too deeply nested,
          marks: -3,
          rules: [long-function, nesting],
        }
      - {
          id: globals,
          title: "Globals, static variables or goto are used",
          marks: -2,
          rules: [global-variable, static-local, goto],
        }
      - {
          id: leftovers,
          title: Unused or commented-out code is left in,
          marks: -1,
          rules: [unused, commented-out-code, todo],
        }

# To mark late work, give the due time here or with --due.
# due: 2027-04-23 20:00
time_zone: Australia/Sydney
late:
  percent_per_hour: 1
  part_hours: completed
