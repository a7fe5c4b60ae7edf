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
    command:
      [
        "{cc}",
        -g,
        -O0,
        "{sanitize}",
        -std=gnu17,
        -fcommon,
        -w,
        -Wno-implicit-function-declaration,
        -Wno-implicit-int,
        -Wno-int-conversion,
        -Wno-incompatible-pointer-types,
        -o,
        program,
        "{sources}",
        -lm,
      ]
    run: ["{folder}/program"]
  - source: "*.py"
    entry: __main__
    run: [python3, -B, "{entry}"]

kit:
  refreshed: [kit/HANDOUT.md]

# Most of this coursework is marked by a person. Each component is a column of the roster.
manual:
  - { name: git, marks: 10 }
  - { name: refactoring, marks: 30 }
  - { name: additions, marks: 30 }
  - { name: documentation, marks: 15 }
  - { name: video, marks: 15 }

# `grade mark` reports a submission that lacks one of these. | separates choices.
required_files: ["README*", Design.pdf, javadoc/, "*.mp4|*.mov|*.mkv|*.webm|*.avi|*.mpg|*.mpeg"]
