# yaml-language-server: $schema=../cases.schema.json
# The game ends after the solved frame.
part: 3
cases:
  - name: the last tile slides left
    populate: "123456789ABCDE0F"
    keys: "ad"
  - name: the last tile slides up
    populate: "123456789AB0DEFC"
    keys: "ws"
  - name: a solved board ends at once
    populate: "123456789ABCDEF0"
    keys: "d"
  - name: tiles in order with the gap elsewhere are not solved
    populate: "123456789ABC0DEF"
    keys: "aaad"
  - name: the gap first is not solved
    populate: "1023456789ABCDEF"
    keys: "dw"
  - name: two swapped tiles are not solved
    populate: "123456789ABCDF0E"
    keys: "ad"
    hidden: true
