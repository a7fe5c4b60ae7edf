# yaml-language-server: $schema=../cases.schema.json
# Undo. Under half of the cases go back to the first board, or go back twice, so that a mistake in either leaves most of the part.
part: 4
cases:
  - name: takes back a move left
    populate: "0000444033024053"
    keys: "sau"
  - name: takes back a move right
    populate: "0050085078765008"
    keys: "wdu"
  - name: takes back a move up
    populate: "0770750687585605"
    keys: "awu"
  - name: takes back a move down
    populate: "0780078908960080"
    keys: "dsu"
  - name: brings back every value
    populate: "1070248035090609"
    keys: "awu"
  - name: takes back the first move
    populate: "0332304034202000"
    keys: "au"
    weight: 4
  - name: after three moves, twice
    populate: "5657077067050507"
    keys: "wawuu"
    weight: 3
  - name: after four moves, three times
    populate: "0080000007600600"
    keys: "dsdsuuu"
    weight: 2
  - name: with no history it changes nothing
    populate: "4204231101034130"
    keys: "uudu"
    weight: 3
  - name: stops at the start of the game
    populate: "0080000080700009"
    keys: "sduuuu"
  - name: skips a move that changed nothing
    populate: "0700760000070070"
    keys: "ssu"
    weight: 2
  - name: skips several blocked moves
    populate: "0065644664345030"
    keys: "waaau"
    hidden: true
  - name: skips keys that are not moves
    populate: "9889978767867709"
    keys: "sdxqnu"
  - name: play goes on after it
    populate: "0050000858600000"
    keys: "dwuwu"
  - name: moves and undos take turns
    populate: "0302000013013000"
    keys: "asusauauu"
    hidden: true
  - name: goes back through a random game
    keys: "asdwasdwuuuu"
  - name: goes back more than 100 moves
    populate: "1100000000000000"
    keys: "sdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwduuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu"
    weight: 2
    hint: "The history has no fixed size."
