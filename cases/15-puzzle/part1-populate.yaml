# yaml-language-server: $schema=../cases.schema.json
# The populate string holds each digit once.
part: 1
cases:
  - name: the gap first
    populate: "05A3F1C792E48B6D"
    weight: 2
  - name: the gap in the middle
    populate: "5A3F1C0792E48B6D"
    weight: 2
  - name: the gap last
    populate: "5A3F1C792E48B6D0"
    weight: 2
  - name: a seed may follow
    populate: "5A3F1C7920E48B6D"
    seed: "42"
    weight: 2
  - name: falling tiles
    populate: "FEDCBA9876543021"
    weight: 2
    hidden: true
  - name: refuses a repeated tile
    populate: "5530F1C792E48B6D"
  - name: refuses a board with no gap
    populate: "5A31F1C792E48B6D"

  # A wrong length is refused, with the message and exit code 1.
  - name: refuses a string that is one short
    populate: "5A3F10C792E48B6"
  - name: refuses a string that is one long
    populate: "5A3F10C792E48B6D1"
  - name: refuses a very short string
    populate: "5A3"
  - name: refuses an empty string
    populate: ""
  - name: refuses a wrong length before a seed
    populate: "5A3F10C792E48B6D5A3F10C792E48B6D"
    seed: "7"
    hidden: true
