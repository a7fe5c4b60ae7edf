# yaml-language-server: $schema=../cases.schema.json
# Undo. Under half of the cases go back to the first board, or go back twice, so that a mistake in either leaves most of the part.
part: 4
cases:
  - name: takes back a move left
    populate: "0060000000603000"
    keys: "sau"
  - name: takes back a move right
    populate: "4450000000000405"
    keys: "wdu"
  - name: takes back a move up
    populate: "0070000760077006"
    keys: "awu"
  - name: takes back a move down
    populate: "0003000000006000"
    keys: "dsu"
  - name: brings back every value
    populate: "A070248035190609"
    keys: "awu"
  - name: takes back the first move
    populate: "0005057007005000"
    keys: "au"
    weight: 4
  - name: after three moves, twice
    populate: "0000000000009708"
    keys: "wawuu"
    weight: 3
  - name: after four moves, three times
    populate: "0708700078000080"
    keys: "dsdsuuu"
    weight: 2
  - name: does nothing with no history, and still works after a move
    populate: "0430400030000000"
    keys: "uudu"
    weight: 3
  - name: stops at the start of the game
    populate: "0000006806080880"
    keys: "sduuuu"
  - name: skips a move that changed nothing
    populate: "9000008008070078"
    keys: "ssu"
    weight: 2
  - name: skips several blocked moves
    populate: "3000000333000120"
    keys: "waaau"
    hidden: true
  - name: skips keys that are not moves
    populate: "0700000708600000"
    keys: "sdxqnu"
  - name: play goes on after it
    populate: "0300000050033005"
    keys: "dwuwu"
  - name: moves and undos take turns
    populate: "0060430600360000"
    keys: "asusauauu"
    hidden: true
  - name: goes back through a random game
    keys: "asdwasdwuuuu"
  - name: goes back more than 100 moves
    populate: "1100000000000000"
    keys: "sdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwduuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu"
    weight: 2
    hint: "The history has no fixed size."
