# yaml-language-server: $schema=../assignment.schema.json
version: 1
name: 15-puzzle

rules:
  engine: puzzle
  undo_depth: 1

arguments: [populate, seed]

parts:
  - { id: 0, title: Shuffles, marks: 20, judges: [start, chance] }
  - { id: 1, title: Populate, marks: 15, judges: [populate], carries: [ending] }
  - { id: 2, title: Moves, marks: 30, judges: [move], carries: [start, ending] }
  - { id: 3, title: Winning, marks: 15, judges: [ending], carries: [start, move] }
  - { id: 4, title: Restart, marks: 5, judges: [restart], carries: [start, populate, move, ending, undo] }
  - { id: 5, title: Undo, marks: 15, judges: [undo], carries: [start, populate, move, ending] }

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
