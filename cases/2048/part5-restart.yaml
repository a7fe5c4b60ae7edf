# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 5
cases:
  - name: returns to the populated board
    populate: "8666079096700000"
    keys: "ary"
  - name: returns after several moves
    populate: "1002100103042001"
    keys: "dsdry"
  - name: works twice
    populate: "0000600605757575"
    keys: "wrywry"
  - name: brings back every value
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    populate: "0030635334505000"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "5050035040420020"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "3230242035450045"
    keys: "srysd"
    hidden: true
  - name: a random game starts again
    keys: "asdwasdry"
