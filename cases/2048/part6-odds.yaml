# yaml-language-server: $schema=../cases.schema.json
# The odds of new tiles, and where they land. docs/marking.md gives the method.
part: 6
cases:
  - name: new tiles follow the odds and reach every cell
    populate: "1000000000000000"
    keys: "sdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwasdwa"
    check: randomness
    repeat: 20
