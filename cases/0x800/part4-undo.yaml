# yaml-language-server: $schema=../cases.schema.json
# Undo. Most cases use one direction, so that one broken move keeps few of them from running.
part: 4
cases:
  - name: takes back a move left
    populate: "0110002000000000"
    keys: "au"
  - name: takes back a move right
    populate: "0110020000000000"
    keys: "du"
  - name: takes back a move up
    populate: "0000100012000000"
    keys: "wu"
  - name: takes back a move down
    populate: "0000120010000000"
    keys: "su"
  - name: takes back three moves
    populate: "1123000300000000"
    keys: "aaauuu"
  - name: with no history it changes nothing
    populate: "3211300000000000"
    keys: "uudu"
  - name: stops at the start of the game
    populate: "1000100020003300"
    keys: "wwuuuu"
  - name: skips a move that changed nothing
    populate: "5000465635450434"
    keys: "ssu"
  - name: skips keys that are not moves
    populate: "3211300000000000"
    keys: "dxqnu"
  - name: play goes on after it
    populate: "1000100020003300"
    keys: "wuwu"
  - name: moves and undos take turns
    populate: "3300200010001000"
    keys: "ssusususuu"
    hidden: true
  - name: skips several blocked moves
    populate: "0345456034504560"
    keys: "aaaau"
    hidden: true
  - name: goes back through a random game
    keys: "asdwasdwasdwuuuuuuuuuuuuu"
  - name: goes back more than 100 moves
    populate: "1100000000000000"
    keys: "sdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwdsdwduuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuuu"
    weight: 2
    hint: "The history has no fixed size."
