# yaml-language-server: $schema=../cases.schema.json
# Each case tests one thing: a value, the arguments, the places, or a refusal.
part: 1
cases:
  - name: the tile 2
    size: 4x4
    populate: "0000011001100000"
  - name: the tile 4
    size: 4x4
    populate: "0000022002200000"
  - name: the tile 8
    size: 4x4
    populate: "0000033003300000"
  - name: the tile 16
    size: 4x4
    populate: "0000044004400000"
  - name: the tile 32
    size: 4x4
    populate: "0000055005500000"
  - name: the tile 64
    size: 4x4
    populate: "0000066006600000"
  - name: the tile 128
    size: 4x4
    populate: "0000077007700000"
  - name: the tile 256
    size: 4x4
    populate: "0000088008800000"
  - name: the tile 512
    size: 4x4
    populate: "0000099009900000"
  - name: the tile 1024
    size: 4x4
    populate: "00000AA00AA00000"
    weight: 3
  - name: the tile 2048
    size: 4x4
    populate: "00000BB00BB00000"
    weight: 3
  - name: a 0 is an empty cell
    size: 4x4
    populate: "0000055005500000"
    weight: 3
  - name: a seed may follow
    size: 4x4
    populate: "6556544554456556"
    seed: "42"
    weight: 3
  - name: a seed may follow a board with gaps
    size: 4x4
    populate: "0000033003300000"
    seed: "7"
    weight: 3
  - name: the top row
    size: 4x4
    populate: "2222111111111111"
    weight: 3
  - name: the left column
    size: 4x4
    populate: "7666766676667666"
    weight: 3
  - name: the top right corner
    size: 4x4
    populate: "8889888888888888"
    weight: 3
  - name: the bottom left corner
    size: 4x4
    populate: "3333333333334333"
    weight: 3
  - name: each row has its own tile
    size: 4x4
    populate: "777788889999AAAA"
    weight: 3
  - name: each column has its own tile
    size: 4x4
    populate: "3456345634563456"
    seed: "5"
    weight: 3
  - name: every tile, in order
    size: 4x4
    populate: "123456789A123456"
    weight: 3
  - name: one tile in the top row
    size: 4x4
    populate: "0100000000000000"
    weight: 3
  - name: a crowded board
    size: 4x4
    populate: "407864673A2381A4"
    weight: 3
    hidden: true
  - name: a tile in each row, with a seed
    size: 4x4
    populate: "0400005000067000"
    seed: "2021"
    weight: 3
    hidden: true
  - name: refuses a string that is one short
    size: 4x4
    populate: "504042002000302"
    weight: 3
  - name: refuses a string that is one long
    size: 4x4
    populate: "35040420020003021"
    weight: 3
  - name: refuses a very short string
    size: 4x4
    populate: "35"
    weight: 3
  - name: refuses an empty string
    size: 4x4
    populate: ""
    weight: 2
  - name: refuses a wrong length before a seed
    size: 4x4
    populate: "35040420020003023504042002000302"
    seed: "7"
    weight: 2
    hidden: true
  - name: the winning tile in the top row
    size: 4x4
    populate: "0B00000000000000"
    weight: 3
  - name: a 3x4 board
    size: 3x4
    populate: "120003000014"
    weight: 3
  - name: a 9x6 board
    size: 9x6
    populate: "1234567890000F00000A0000000000000000000000000000000000"
    weight: 3
  - name: refuses a 4x4 string on a 3x3 board
    size: 3x3
    populate: "1200000000000000"
    weight: 3
