# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 3
cases:
  - name: returns to the populated board
    populate: "0080700000700009"
    keys: "ary"
  - name: returns after several moves
    populate: "0700060000070000"
    keys: "dsdry"
  - name: returns to the populated board when a seed follows
    populate: "0600500000700300"
    seed: "7"
    keys: "dry"
  - name: works twice
    populate: "0050000858600000"
    keys: "wrywry"
  - name: brings back every value
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    populate: "0302000013013000"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "0000034200504020"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "0000000090600000"
    keys: "srysd"
    hidden: true
  # The second undo shows that undo itself works after a question.
  - name: keeps the history when it is cancelled
    populate: "0302000013013000"
    keys: "sarnuaqnu"
  - name: forgets the moves before it
    populate: "6000900990860000"
    keys: "saryu"
  - name: a random game starts again
    keys: "asdwasdry"
  # A populated game's oldest board is the one that a restart brings back, so only a random game shows it left over.
  - name: a random game forgets even its first board
    keys: "adaryu"
