# yaml-language-server: $schema=../cases.schema.json
# Restart.
part: 4
cases:
  - name: returns to the populated board
    size: 4x4
    populate: "0112000300400112"
    keys: "ary"
  - name: returns after several moves
    size: 4x4
    populate: "2110300004002110"
    keys: "dddry"
  - name: works twice
    size: 4x4
    populate: "0000100110412302"
    keys: "wrywwry"
  - name: brings back every value
    size: 4x4
    populate: "1230045678000099"
    keys: "ary"
  - name: n cancels it
    size: 4x4
    populate: "2302104110010000"
    keys: "srnry"
  - name: any key but y cancels it
    size: 4x4
    populate: "2110300004002110"
    keys: "drarYrrry"
    hidden: true
  - name: play goes on afterwards
    size: 4x4
    populate: "0000100110412302"
    seed: "3"
    keys: "wrywry"
    hidden: true
  - name: a random game starts again with two tiles
    size: 4x4
    keys: "asdwasdwasdwasdwasdwry"
  - name: forgets the moves before it
    size: 4x4
    populate: "2302104110010000"
    keys: "ssryu"
