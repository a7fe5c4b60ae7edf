# yaml-language-server: $schema=../cases.schema.json
# The best score of each size. The runs of a case share one folder.
part: 6
cases:
  - name: follows the score
    size: 4x4
    populate: "3345000000000000"
    keys: "aa"
  - name: survives an undo
    size: 4x4
    populate: "0044000000000000"
    keys: "du"
  - name: survives a restart
    size: 4x4
    populate: "4000400000000000"
    keys: "wry"
  - name: lasts to the next run
    size: 4x4
    populate: "0000000050005000"
    keys: "s"
    next_runs:
      - size: 4x4
        populate: "1100000000000000"
        keys: "a"
  - name: is kept for each size
    size: 4x4
    populate: "5500000000000000"
    keys: "a"
    next_runs:
      - size: 3x3
        populate: "110000000"
        keys: "w"
      - size: 4x4
        populate: "1000000000000000"
  - name: is beaten in a later run
    size: 4x4
    populate: "0022000000000000"
    keys: "d"
    hidden: true
    next_runs:
      - size: 4x4
        populate: "6000600000000000"
        keys: "w"
      - size: 4x4
