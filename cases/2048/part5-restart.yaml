# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 5
cases:
  - name: returns to the populated board
    populate: "8666079096700000"
    keys: "ary"
  - name: returns after several moves
    populate: "0700060000070000"
    keys: "dsdry"
  - name: works twice
    populate: "0065644664345030"
    keys: "wrywry"
  - name: brings back every value
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    populate: "0050000858600000"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "7508080756680706"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "0003000000006000"
    keys: "srysd"
    hidden: true
  - name: a random game starts again
    keys: "asdwasdry"
