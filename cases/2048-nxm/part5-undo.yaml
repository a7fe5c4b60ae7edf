# yaml-language-server: $schema=../cases.schema.json
# Undo. Under half of the cases go back to the first board, or go back twice, so that a mistake in either leaves most of the part.
part: 5
cases:
  - name: takes back a move left
    size: 4x4
    populate: "3065505034003004"
    keys: "sau"
  - name: takes back a move right
    size: 4x4
    populate: "0003000000006000"
    keys: "wdu"
  - name: takes back a move up
    size: 4x4
    populate: "0005657000005550"
    keys: "awu"
  - name: takes back a move down
    size: 4x4
    populate: "0000003000003010"
    keys: "dsu"
  - name: takes back the first move
    size: 4x4
    populate: "9786700980686988"
    keys: "au"
    weight: 2
  - name: a second undo changes nothing
    size: 4x4
    populate: "0700000708600000"
    keys: "wawuu"
    weight: 3
  - name: with no history it changes nothing
    size: 4x4
    populate: "0054000050674075"
    keys: "uudu"
    weight: 2
  - name: skips a move that changed nothing
    size: 4x4
    populate: "0040005045000003"
    keys: "ssu"
    weight: 2
  - name: skips several blocked moves
    size: 4x4
    populate: "0050605868006060"
    keys: "waaau"
    hidden: true
  - name: skips keys that are not moves
    size: 4x4
    populate: "0004050030000060"
    keys: "sdxqnu"
  - name: play goes on after it
    size: 4x4
    populate: "5355022450053003"
    keys: "dwuwu"
  - name: brings back high tiles
    size: 4x4
    populate: "1070248035090609"
    keys: "awu"
  - name: on a board of another size
    size: 5x4
    populate: "11230000300000000000"
    keys: "auaau"
    hidden: true
