# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 4
cases:
  - name: returns to the populated board
    size: 4x4
    populate: "6000900990860000"
    keys: "ary"
  - name: returns after several moves
    size: 4x4
    populate: "0003000000006000"
    keys: "dsdry"
  - name: returns to the populated board when a seed follows
    size: 4x4
    populate: "0600500000700300"
    seed: "7"
    keys: "dry"
  - name: works twice
    size: 4x4
    populate: "0708700078000080"
    keys: "wrywry"
  - name: brings back every value
    size: 4x4
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    size: 4x4
    populate: "0430000000005200"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    size: 4x4
    populate: "5000300040420002"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    size: 4x4
    populate: "0000000560000043"
    keys: "srysd"
    hidden: true
  # The second undo shows that undo itself works after a question.
  - name: keeps the history when it is cancelled
    size: 4x4
    populate: "0430000000005200"
    keys: "sarnuaqnu"
  - name: forgets the moves before it
    size: 4x4
    populate: "0096006000000067"
    keys: "saryu"
  - name: a random game starts again
    size: 4x4
    keys: "asdwasdwasdwasdwasdwry"
