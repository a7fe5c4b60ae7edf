# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 4
cases:
  - name: returns to the populated board
    size: 4x4
    populate: "0450046544604566"
    keys: "ary"
  - name: returns after several moves
    size: 4x4
    populate: "0000000075000040"
    keys: "dsdry"
  - name: works twice
    size: 4x4
    populate: "0080008078000000"
    keys: "wrywry"
  - name: brings back every value
    size: 4x4
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    size: 4x4
    populate: "0700060000070000"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    size: 4x4
    populate: "9889978767867709"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    size: 4x4
    populate: "0050000858600000"
    keys: "srysd"
    hidden: true
  - name: forgets the moves before it
    size: 4x4
    populate: "6404456640555364"
    keys: "saryu"
  - name: a random game starts again
    size: 4x4
    keys: "asdwasdwasdwasdwasdwry"
