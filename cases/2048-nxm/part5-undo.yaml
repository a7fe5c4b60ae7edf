# yaml-language-server: $schema=../cases.schema.json
# Undo. Under half of the cases go back to the first board, or go back twice, so that a mistake in either leaves most of the part.
part: 5
cases:
  - name: takes back a move left
    size: 4x4
    populate: "8060700005000500"
    keys: "sau"
  - name: takes back a move right
    size: 4x4
    populate: "0800000000007070"
    keys: "wdu"
  - name: takes back a move up
    size: 4x4
    populate: "0000504044000006"
    keys: "awu"
  - name: takes back a move down
    size: 4x4
    populate: "6003000006005300"
    keys: "dsu"
  - name: takes back the first move
    size: 4x4
    populate: "0000006006960066"
    keys: "au"
    weight: 2
  - name: a second undo changes nothing
    size: 4x4
    populate: "0006050504070000"
    keys: "wawuu"
    weight: 3
  - name: does nothing with no history, and still works after a move
    size: 4x4
    populate: "7000000700700700"
    keys: "uudu"
    weight: 2
  # A new tile can only go against the far wall, so the second move is always blocked. One cell stays empty, as a
  # full board would hide a move that wrongly reports a change.
  - name: skips a move that changed nothing
    size: 4x4
    populate: "5678578905780967"
    keys: "aau"
    weight: 2
  - name: skips several blocked moves
    size: 4x4
    populate: "0304300030002200"
    keys: "waaau"
    hidden: true
  - name: skips keys that are not moves
    size: 4x4
    populate: "5000000000080075"
    keys: "sdxqnu"
  - name: play goes on after it
    size: 4x4
    populate: "0002200040003505"
    keys: "dwuwu"
  - name: brings back high tiles
    size: 4x4
    populate: "A070248035190609"
    keys: "awu"
  - name: on a board of another size
    size: 5x4
    populate: "11230000300000000000"
    keys: "auaau"
    hidden: true
