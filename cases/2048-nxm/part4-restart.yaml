# yaml-language-server: $schema=../cases.schema.json
# Restart.
part: 4
cases:
  - name: returns to the populated board
    size: 4x4
    populate: "1123000300000000"
    keys: "ary"
  - name: returns after several moves
    size: 4x4
    populate: "3211300000000000"
    keys: "dddry"
  - name: works twice
    size: 4x4
    populate: "1000100020003300"
    keys: "wrywwry"
  - name: n cancels it
    size: 4x4
    populate: "3300200010001000"
    keys: "srnry"
  - name: any key but y cancels it
    size: 4x4
    populate: "3211300000000000"
    keys: "drarYrrry"
    hidden: true
  - name: play goes on afterwards
    size: 4x4
    populate: "1000100020003300"
    seed: "3"
    keys: "wrywry"
    hidden: true
  - name: a random game starts again with two tiles
    size: 4x4
    keys: "asdwasdwasdwasdwasdwry"
  - name: forgets the moves before it
    size: 4x4
    populate: "3300200010001000"
    keys: "ssryu"
