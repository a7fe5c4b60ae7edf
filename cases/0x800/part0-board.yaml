# yaml-language-server: $schema=../cases.schema.json
# newBoard and freeBoard. The leak cases start from a populate string and make no move, so no tile is spawned:
# freeing during play is optional.
part: 0
cases:
  - name: a new board is empty but for two tiles
    weight: 4
    hint: "Every cell of a new board must be NULL. This case gives the program no argument."
  - name: frees an empty board
    populate: "0000000000000000"
    check: leaks
  - name: frees the cells of the top row
    populate: "159A000000000000"
    check: leaks
  - name: frees the cells of every row
    populate: "1230456778912345"
    check: leaks
    weight: 2
  - name: frees the cells at the edges
    populate: "0001000200034567"
    check: leaks
    hidden: true
  - name: ends cleanly after some moves
    populate: "1120003000000004"
    keys: "asd"
