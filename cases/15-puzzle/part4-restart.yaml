# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 4
cases:
  - name: returns to the populated board
    populate: "71FCE32BD0568A49"
    keys: "ary"
  - name: returns after several moves
    populate: "8FC1ABED65027349"
    keys: "dsdry"
  - name: works twice
    populate: "6450D7289BF1C3EA"
    keys: "wrywry"
  - name: can be cancelled
    populate: "1967E4352D08CABF"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "FE398675A4D0CB12"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "75186DFABE20C394"
    keys: "srysd"
    hidden: true
  - name: forgets the moves before it
    populate: "C2D1F064A39B875E"
    keys: "saryu"
