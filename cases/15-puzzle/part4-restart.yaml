# yaml-language-server: $schema=../cases.schema.json
# Restart.
part: 4
cases:
  - name: returns to the populated board
    populate: "5A3F10C792E48B6D"
    keys: "ary"
  - name: returns after several moves
    populate: "5A3F1C7092E48B6D"
    keys: "dddry"
  - name: works twice
    populate: "50A3F1C792E48B6D"
    keys: "wrywwry"
  - name: n cancels it
    populate: "5A3F1C792E48B60D"
    keys: "srnry"
  - name: any key but y cancels it
    populate: "5A3F1C0792E48B6D"
    keys: "drarYry"
    hidden: true
  - name: forgets the move before it
    populate: "5A3F1C792E48B06D"
    keys: "ssryu"
