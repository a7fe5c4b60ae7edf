# yaml-language-server: $schema=../cases.schema.json
# Shuffles. A plain shuffle is right half of the time, so one start proves nothing: restarts supply the rest.
part: 0
cases:
  - name: starts from a board that can be solved
    repeat: 12
  - name: every new game can be solved
    keys: "ryryryryryryryryryryryryryryryryryryryryryryryryryryryryryry"
  - name: new games differ
    keys: "ryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryryry"
    check: randomness
