# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 5
cases:
  - name: returns to the populated board
    populate: "6000900990860000"
    keys: "ary"
  - name: returns after several moves
    populate: "0003000000006000"
    keys: "dsdry"
  - name: returns to the populated board when a seed follows
    populate: "0600500000700300"
    seed: "7"
    keys: "dry"
  - name: works twice
    populate: "0708700078000080"
    keys: "wrywry"
  - name: brings back every value
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    populate: "0430000000005200"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "3000000333000120"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "0700000708600000"
    keys: "srysd"
    hidden: true
  - name: a random game starts again
    keys: "asdwasdry"
