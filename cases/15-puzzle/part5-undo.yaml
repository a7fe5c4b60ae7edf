# yaml-language-server: $schema=../cases.schema.json
# Undo. Under half of the cases go back to the first board, or go back twice, so that a mistake in either leaves most of the part.
part: 5
cases:
  - name: takes back a move left
    populate: "DA5718BE60F3942C"
    keys: "sau"
  - name: takes back a move right
    populate: "B2C7A68590DF34E1"
    keys: "wdu"
  - name: takes back a move up
    populate: "24C309A576DB18FE"
    keys: "awu"
  - name: takes back a move down
    populate: "64AF9217B5EC830D"
    keys: "dsu"
  - name: takes back the first move
    populate: "3097D5AC8BF162E4"
    keys: "au"
    weight: 2
  - name: a second undo changes nothing
    populate: "2501DE8C3A7B649F"
    keys: "wawuu"
    weight: 3
  - name: with no history it changes nothing
    populate: "B723D8EC405916AF"
    keys: "uudu"
    weight: 2
  - name: skips a move that changed nothing
    populate: "46EFDA20C75B9138"
    keys: "ssu"
    weight: 2
  - name: skips several blocked moves
    populate: "14389C0BAD6F572E"
    keys: "waaau"
    hidden: true
  - name: skips keys that are not moves
    populate: "FB53D1C87A04E962"
    keys: "sdxqnu"
  - name: play goes on after it
    populate: "1650D74C32E8FB9A"
    keys: "dwuwu"
