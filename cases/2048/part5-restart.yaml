# yaml-language-server: $schema=../cases.schema.json
# Restart.
part: 5
cases:
  - name: returns to the populated board
    populate: "0112000300400112"
    keys: "ary"
  - name: returns after several moves
    populate: "2110300004002110"
    keys: "dddry"
  - name: works twice
    populate: "0000100110412302"
    keys: "wrywwry"
  - name: brings back every value
    populate: "1230045678000099"
    keys: "ary"
  - name: n cancels it
    populate: "2302104110010000"
    keys: "srnry"
  - name: any key but y cancels it
    populate: "2110300004002110"
    keys: "drarYrrry"
    hidden: true
  - name: play goes on afterwards
    populate: "0000100110412302"
    seed: "3"
    keys: "wrywry"
    hidden: true
  - name: a random game starts again with two tiles
    keys: "asdwasdry"
