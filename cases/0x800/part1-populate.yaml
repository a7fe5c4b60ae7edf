# yaml-language-server: $schema=../cases.schema.json
# Each case tests one thing: a value, the arguments, the places, or a refusal.
part: 1
cases:
  - name: every cell is 0x2
    populate: "1111111111111111"
  - name: every cell is 0x4
    populate: "2222222222222222"
  - name: every cell is 0x8
    populate: "3333333333333333"
  - name: every cell is 0x10
    populate: "4444444444444444"
  - name: every cell is 0x20
    populate: "5555555555555555"
  - name: every cell is 0x40
    populate: "6666666666666666"
  - name: every cell is 0x80
    populate: "7777777777777777"
  - name: every cell is 0x100
    populate: "8888888888888888"
  - name: every cell is 0x200
    populate: "9999999999999999"
  - name: every cell is 0x400
    populate: "AAAAAAAAAAAAAAAA"
    weight: 3
  - name: every cell is 0x800
    populate: "BBBBBBBBBBBBBBBB"
    weight: 3
  - name: a 0 is an empty cell
    populate: "5005000000005005"
    weight: 3
  - name: tiles can slide left over a 0
    populate: "1001000000001001"
    keys: "a"
    weight: 3
  - name: tiles can slide down over a 0
    populate: "2002000000002002"
    keys: "s"
    weight: 3
  - name: a seed may follow
    populate: "6556544554456556"
    seed: "42"
    weight: 3
  - name: a seed may follow a board with gaps
    populate: "3003000000003003"
    seed: "7"
    weight: 3
  - name: the string may be left out
    populate: "1111111111111111"
    weight: 3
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
