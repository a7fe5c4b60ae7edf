# yaml-language-server: $schema=../cases.schema.json
# Winning and losing.
part: 4
cases:
  - name: a full board with a merge in a row plays on
    populate: "3445565634345656"
    keys: "wa"
  - name: a full board with a merge in a column plays on
    populate: "3434565634343656"
    keys: "as"
  - name: the game ends when the last cell fills
    populate: "0345465634345656"
    keys: "adws"
  - name: a 2048 tile wins
    populate: "A000A00000000000"
    keys: "w"
  - name: play goes on after a win
    populate: "00AA000000000000"
    keys: "dsa"
  - name: a high score is no win
    populate: "0087008799879987"
    keys: "s"
  - name: a populated win counts
    populate: "0000B00000100000"
    keys: "d"
  - name: a stuck board is lost at once
    populate: "3434565634345656"
    keys: "a"
  - name: a win on a stuck board is a win
    populate: "AA43465634345656"
    keys: "ad"
