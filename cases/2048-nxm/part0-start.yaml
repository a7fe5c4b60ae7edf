# yaml-language-server: $schema=../cases.schema.json
# A new game of every size.
part: 0
cases:
  - name: starts a 3x3 game with two tiles
    size: 3x3
  - name: starts a 3x4 game with two tiles
    size: 3x4
  - name: starts a 4x3 game with two tiles
    size: 4x3
  - name: starts a 4x4 game with two tiles
    size: 4x4
  - name: starts a 4x5 game with two tiles
    size: 4x5
  - name: starts a 5x4 game with two tiles
    size: 5x4
  - name: starts a 5x5 game with two tiles
    size: 5x5
  - name: starts a 5x7 game with two tiles
    size: 5x7
  - name: starts a 7x5 game with two tiles
    size: 7x5
  - name: starts a 6x6 game with two tiles
    size: 6x6
  - name: starts a 6x9 game with two tiles
    size: 6x9
  - name: starts a 9x6 game with two tiles
    size: 9x6
