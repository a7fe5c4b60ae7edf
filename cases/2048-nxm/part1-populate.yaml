# yaml-language-server: $schema=../cases.schema.json
# The populate string, with and without a seed.
part: 1
cases:
  - name: one tile in the top row
    size: 4x4
    populate: "0100000000000000"
    weight: 2
  - name: the top row
    size: 4x4
    populate: "1234000000000000"
    weight: 2
  - name: the left column
    size: 4x4
    populate: "1000200030004000"
    weight: 2
  - name: the corners
    size: 4x4
    populate: "1002000000003004"
    weight: 2
  - name: every digit
    size: 4x4
    populate: "1234567890000000"
    weight: 2
  - name: the letter A
    size: 4x4
    populate: "0A000000000000A1"
    weight: 2
  - name: the letter B
    size: 4x4
    populate: "00000010000B0000"
    weight: 2
  - name: a seed may follow
    size: 4x4
    populate: "2040000000000004"
    seed: "42"
    weight: 2
  - name: a crowded board with a seed
    size: 4x4
    populate: "1351246702983517"
    seed: "2021"
    weight: 2
    hidden: true
  - name: a crowded board
    size: 4x4
    populate: "9182736450A12345"
    weight: 2
    hidden: true

  # A wrong length is refused, with the message and exit code 1.
  - name: refuses a string that is one short
    size: 4x4
    populate: "120000000000002"
  - name: refuses a string that is one long
    size: 4x4
    populate: "12000000000000211"
  - name: refuses a very short string
    size: 4x4
    populate: "120"
  - name: refuses an empty string
    size: 4x4
    populate: ""
  - name: refuses a wrong length before a seed
    size: 4x4
    populate: "12000000000000211200000000000021"
    seed: "7"
    hidden: true

  # Other sizes.
  - name: a 3x4 board
    size: 3x4
    populate: "120003000014"
    weight: 2
  - name: a 9x6 board
    size: 9x6
    populate: "1234567890000F00000A0000000000000000000000000000000000"
    weight: 2
  - name: refuses a 4x4 string on a 3x3 board
    size: 3x3
    populate: "1200000000000000"
