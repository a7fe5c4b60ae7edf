# yaml-language-server: $schema=../assignment.schema.json
version: 1
name: "2048"

rules:
  engine: merge
  sizes: { 4x4: 2048 }
  odds: { 2: 9, 4: 1 }
  after_win: continue
  fields: [score, status]

arguments: [populate, seed]

parts:
  - { id: 0, title: A new game, marks: 5, judges: [start], carries: [ending] }
  - { id: 1, title: Populate, marks: 5, judges: [populate], carries: [score, ending] }
  - { id: 2, title: Moves, marks: 15, judges: [move], carries: [start, score, ending] }
  - { id: 3, title: Score, marks: 10, judges: [score], carries: [start, move, ending] }
  - { id: 4, title: Winning and losing, marks: 5, judges: [ending], carries: [start, move, score] }
  - { id: 5, title: Restart, marks: 5, judges: [restart], carries: [start, populate, move, score, ending] }
  - { id: 6, title: Odds of new tiles, marks: 5, judges: [chance], carries: [start, populate, move, score, ending] }

# What a case keeps when its output is right but it misuses memory.
memory_share: 0.5

builds:
  - source: "*.java"
    entry: '\bvoid\s+main\s*\('
    command:
      [
        javac,
        -J-XX:+UseSerialGC,
        -J-XX:TieredStopAtLevel=1,
        -nowarn,
        -proc:none,
        -encoding,
        UTF-8,
        -d,
        classes,
        "{sources}",
      ]
    run:
      [java, -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xmx128m, -cp, "{folder}/classes", "{main}"]
  - source: "*.c"
    command: ["{cc}", -g, -O0, "{sanitize}", "{dialect}", -o, program, "{sources}", -lm]
    run: ["{folder}/program"]
  - source: "*.py"
    entry: __main__
    run: [python3, -B, "{entry}"]

kit:
  refreshed: [kit/HANDOUT.md]

# Most of this coursework is marked by a person. Each component is a column of the roster.
manual:
  - name: git
    marks: 10
    rubric:
      - { id: commits, title: Small commits that are spread over the work, marks: 4 }
      - { id: messages, title: Messages that say what changed and why, marks: 3 }
      - { id: branches, title: Branches and merges for separate pieces of work, marks: 3 }
  - name: refactoring
    marks: 30
    # These come off the 30. The other components add up from 0.
    rubric:
      - { id: structure, title: "Model, view and control are not kept apart", marks: -8 }
      - { id: repetition, title: Code is still repeated, marks: -6, rules: [repetition, unrolled-loop] }
      - { id: methods, title: Methods are too long or too deeply nested, marks: -5, rules: [long-function, nesting] }
      - { id: tests, title: There are no meaningful unit tests, marks: -5 }
      - { id: names, title: "Names, packages or encapsulation are poor", marks: -4 }
      - { id: layout, title: Layout hides the structure, marks: -2, rules: [indentation, tabs, braces] }
  - name: additions
    marks: 30
    rubric:
      - { id: screens, title: "A start screen, options and an end screen", marks: 8 }
      - { id: scores, title: High scores that last from run to run, marks: 8 }
      - { id: levels, title: New levels or modes of play, marks: 8 }
      - { id: own, title: A working addition of the student's own, marks: 6 }
  - name: documentation
    marks: 15
    rubric:
      - { id: readme, title: A README that says how to build it and what changed, marks: 5 }
      - { id: design, title: A class diagram that matches the code, marks: 5 }
      - { id: javadoc, title: Javadoc for the public classes and methods, marks: 5 }
  - name: video
    marks: 15
    rubric:
      - { id: demo, title: Shows the game and its additions running, marks: 7 }
      - { id: explains, title: Explains the refactoring, marks: 5 }
      - { id: clear, title: Is clear and keeps to its time, marks: 3 }

style: { long-line: 120 }

# `grade mark` reports a submission that lacks one of these. | separates choices.
required_files: ["README*", Design.pdf, javadoc/, "*.mp4|*.mov|*.mkv|*.webm|*.avi|*.mpg|*.mpeg"]
