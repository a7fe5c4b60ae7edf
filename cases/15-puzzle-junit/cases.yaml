# yaml-language-server: $schema=../cases.schema.json
# Each test is a case of weight 1. A name here is a pattern, which changes the tests that it fits.
version: 1
cases:
  - name: SlideTest.noTile*
    weight: 2
    hint: The gap is at an edge. A row does not go on into the next one.
  - name: HiddenTests
    hidden: true
