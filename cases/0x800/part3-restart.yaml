# yaml-language-server: $schema=../cases.schema.json
# Restart. Most cases use one direction, so that one broken move keeps few of them from running.
part: 3
cases:
  - name: returns to the populated board
    populate: "1123000300000000"
    keys: "ary"
  - name: returns after several moves
    populate: "3211300000000000"
    keys: "dddry"
  - name: works twice
    populate: "1000100020003300"
    keys: "wrywwry"
  - name: n cancels it
    populate: "3300200010001000"
    keys: "srnry"
  - name: any key but y cancels it
    populate: "3211300000000000"
    keys: "drarYrrry"
    hidden: true
  - name: play goes on afterwards
    populate: "1000100020003300"
    seed: "3"
    keys: "wrywry"
    hidden: true
  - name: a random game starts again with two tiles
    keys: "asdwasdry"
  - name: forgets the moves before it
    populate: "3300200010001000"
    keys: "ssryu"
