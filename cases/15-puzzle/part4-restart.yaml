# yaml-language-server: $schema=../cases.schema.json
# Restart. Each case uses few directions, so that it can be turned away from a broken move.
part: 4
cases:
  - name: returns to the populated board
    populate: "CE6F9BD430857A21"
    keys: "ary"
  - name: returns after several moves
    populate: "E23D68C4A1B97F50"
    keys: "dsdry"
  - name: returns to the populated board when a seed follows
    populate: "E23D68C4A1B97F50"
    seed: "7"
    keys: "dry"
  - name: works twice
    populate: "A892BC3FD064E175"
    keys: "wrywry"
  - name: can be cancelled
    populate: "F6ABED24853C0971"
    keys: "sarn"
  - name: can be cancelled again and again, and then confirmed
    populate: "96BEC72435018ADF"
    keys: "dwdrnrnry"
    hidden: true
  - name: play goes on afterwards
    populate: "2B59E8DC7A1F3406"
    keys: "srysd"
    hidden: true
  # The second undo shows that undo itself works after a question.
  - name: keeps the history when it is cancelled
    populate: "F6ABED24853C0971"
    keys: "sarnuaqnu"
  - name: forgets the moves before it
    populate: "17B4D59302EC6F8A"
    keys: "saryu"
