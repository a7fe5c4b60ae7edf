# yaml-language-server: $schema=../cases.schema.json
# Winning and losing. In the first cases one move stops just short of the winning tile, and the next makes it.
part: 3
cases:
  - name: wins a 3x3 game with 32
    size: 3x3
    populate: "334000000"
    keys: "aad"
  - name: wins a 3x4 game with 128
    size: 3x4
    populate: "655000000000"
    keys: "dda"
  - name: wins a 4x3 game with 128
    size: 4x3
    populate: "500050006000"
    keys: "wws"
  - name: wins a 4x4 game with 2048
    size: 4x4
    populate: "0000A00090009000"
    keys: "ssw"
  - name: wins a 4x5 game with 4096
    size: 4x5
    populate: "AAB00000000000000000"
    keys: "aad"
  - name: wins a 5x4 game with 4096
    size: 5x4
    populate: "00BAA000000000000000"
    keys: "dda"
  - name: wins a 5x5 game with 8192
    size: 5x5
    populate: "B0000B0000C00000000000000"
    keys: "wws"
  - name: wins a 5x7 game with 16384
    size: 5x7
    populate: "00000000000000000000D0000C0000C0000"
    keys: "ssw"
  - name: wins a 7x5 game with 16384
    size: 7x5
    populate: "CCD00000000000000000000000000000000"
    keys: "aad"
  - name: wins a 6x6 game with 32768
    size: 6x6
    populate: "000EDD000000000000000000000000000000"
    keys: "dda"
  - name: wins a 6x9 game with 65536
    size: 6x9
    populate: "E00000E00000F00000000000000000000000000000000000000000"
    keys: "wws"
  - name: wins a 9x6 game with 65536
    size: 9x6
    populate: "000000000000000000000000000F00000000E00000000E00000000"
    keys: "ssw"
  - name: a full board with a merge in a row plays on
    size: 4x4
    populate: "5667787856567878"
    keys: "wa"
  - name: a full board with a merge in a column plays on
    size: 4x4
    populate: "5656787856565878"
    keys: "as"
  - name: the game ends when the last cell fills
    size: 4x4
    populate: "0567687856567878"
    keys: "adws"
  - name: a stuck board is lost at once
    size: 3x3
    populate: "123231123"
    keys: "a"
  - name: a win on a stuck board is a win
    size: 4x4
    populate: "AA65687856567878"
    keys: "ad"
  - name: a populated win on a stuck board is a win
    size: 3x3
    populate: "523231123"
    keys: "a"
  - name: a tile above the winning one wins
    size: 3x3
    populate: "000060001"
    keys: "a"
