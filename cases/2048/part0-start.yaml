# yaml-language-server: $schema=../cases.schema.json
# A new game.
part: 0
cases:
  - name: starts with two tiles and no points
