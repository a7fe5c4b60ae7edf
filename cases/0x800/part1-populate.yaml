# yaml-language-server: $schema=../cases.schema.json
# Each case tests one thing: a value, the arguments, the places, or a refusal.
part: 1
cases:
  - name: the tile 0x2
    populate: "0000011001100000"
  - name: the tile 0x4
    populate: "0000022002200000"
  - name: the tile 0x8
    populate: "0000033003300000"
  - name: the tile 0x10
    populate: "0000044004400000"
  - name: the tile 0x20
    populate: "0000055005500000"
  - name: the tile 0x40
    populate: "0000066006600000"
  - name: the tile 0x80
    populate: "0000077007700000"
  - name: the tile 0x100
    populate: "0000088008800000"
  - name: the tile 0x200
    populate: "0000099009900000"
  - name: the tile 0x400
    populate: "00000AA00AA00000"
    weight: 3
  - name: the tile 0x800
    populate: "00000BB00BB00000"
    weight: 3
  - name: a 0 is an empty cell
    populate: "0000055005500000"
    weight: 3
  - name: tiles can slide left over a 0
    populate: "0000011001100000"
    keys: "a"
    weight: 3
  - name: tiles can slide down over a 0
    populate: "0000022002200000"
    keys: "s"
    weight: 3
  - name: a seed may follow
    populate: "6556544554456556"
    seed: "42"
    weight: 3
  - name: a seed may follow a board with gaps
    populate: "0000033003300000"
    seed: "7"
    weight: 3
  - name: the string may be left out
    populate: "0000011001100000"
    weight: 6
    next_runs:
      - keys: ""
  - name: the top row
    populate: "2222111111111111"
    weight: 3
  - name: the left column
    populate: "7666766676667666"
    weight: 3
  - name: the top right corner
    populate: "8889888888888888"
    weight: 3
  - name: the bottom left corner
    populate: "3333333333334333"
    weight: 3
  - name: each row has its own tile
    populate: "777788889999AAAA"
    weight: 3
  - name: each column has its own tile
    populate: "3456345634563456"
    seed: "5"
    weight: 3
  - name: every tile, in order
    populate: "123456789A123456"
    weight: 3
  - name: one tile in the top row
    populate: "0100000000000000"
    weight: 3
  - name: the winning tile in the top row
    populate: "0B00000000000000"
    weight: 3
  - name: a crowded board
    populate: "407864673A2381A4"
    weight: 3
    hidden: true
  - name: a tile in each row, with a seed
    populate: "0400005000067000"
    seed: "2021"
    weight: 3
    hidden: true
  - name: refuses a string that is one short
    populate: "960776890800787"
    weight: 3
  - name: refuses a string that is one long
    populate: "89607768908007871"
    weight: 3
  - name: refuses a very short string
    populate: "89"
    weight: 3
  - name: refuses an empty string
    populate: ""
    weight: 2
  - name: refuses a wrong length before a seed
    populate: "89607768908007878960776890800787"
    seed: "7"
    weight: 2
    hidden: true
