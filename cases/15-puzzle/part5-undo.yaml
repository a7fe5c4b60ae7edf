# yaml-language-server: $schema=../cases.schema.json
# Undo takes back one move.
part: 5
cases:
  - name: takes back a move left
    populate: "5A3F10C792E48B6D"
    keys: "au"
  - name: takes back a move right
    populate: "5A3F1C0792E48B6D"
    keys: "du"
  - name: takes back a move up
    populate: "5A3F1C7920E48B6D"
    keys: "wu"
  - name: takes back a move down
    populate: "5A3F1C792E048B6D"
    keys: "su"
  - name: a second undo changes nothing
    populate: "5A3F01C792E48B6D"
    keys: "aauu"
  - name: with no history it changes nothing
    populate: "5A3F1C0792E48B6D"
    keys: "udu"
  - name: a blocked move leaves it in place
    populate: "5A3F10C792E48B6D"
    keys: "ssu"
  - name: another key leaves it in place
    populate: "5A3F10C792E48B6D"
    keys: "wxqnu"
  - name: play goes on after it
    populate: "5A03F1C792E48B6D"
    keys: "wuwwu"
    hidden: true
