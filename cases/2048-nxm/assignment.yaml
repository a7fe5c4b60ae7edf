# yaml-language-server: $schema=../assignment.schema.json
version: 1
name: 2048-nxm

rules:
  engine: merge
  # COLUMNSxROWS, and the tile that wins.
  sizes:
    3x3: 32
    3x4: 128
    4x3: 128
    4x4: 2048
    4x5: 4096
    5x4: 4096
    5x5: 8192
    5x7: 16384
    7x5: 16384
    6x6: 32768
    6x9: 65536
    9x6: 65536
  odds: { 2: 80, 4: 15, 8: 4, 16: 1 }
  fields: [score, best, status]
  undo_depth: 1

arguments: [size, populate, seed]

parts:
  - { id: 0, title: A new game, marks: 10, judges: [start], carries: [ending, best] }
  - { id: 1, title: Populate, marks: 10, judges: [populate], carries: [score, ending, best] }
  - { id: 2, title: Moves and score, marks: 30, judges: [move, score], carries: [start, ending, best] }
  - { id: 3, title: Winning and losing, marks: 15, judges: [ending], carries: [start, move, score, best] }
  - { id: 4, title: Restart, marks: 5, judges: [restart], carries: [start, populate, move, score, ending, undo, best] }
  - { id: 5, title: Undo, marks: 10, judges: [undo], carries: [start, populate, move, score, ending, best] }
  - {
      id: 6,
      title: Best score,
      marks: 10,
      judges: [best],
      carries: [start, populate, move, score, ending, restart, undo],
    }
  - {
      id: 7,
      title: Odds of new tiles,
      marks: 10,
      judges: [chance],
      carries: [start, populate, move, score, ending, best],
    }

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
