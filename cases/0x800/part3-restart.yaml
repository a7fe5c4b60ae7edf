# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 3
cases:
  - name: returns to the populated board
    populate: "6986779809777000"
    keys: "ary"
  - name: returns after several moves
    populate: "0807080706807990"
    keys: "dsdry"
  - name: works twice
    populate: "7007988907798989"
    keys: "wrywry"
  - name: brings back every value
    populate: "1230045678000099"
    keys: "ary"
  - name: can be cancelled
    populate: "4020250500500240"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "6060070404606070"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "0400002242200043"
    keys: "srysd"
    hidden: true
  - name: forgets the moves before it
    populate: "2404205425033445"
    keys: "saryu"
  - name: a random game starts again
    keys: "asdwasdry"
