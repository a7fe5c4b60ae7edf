# yaml-language-server: $schema=../cases.schema.json
# The populate string, with and without a seed.
part: 1
cases:
  - name: one tile in the top row
    populate: "0100000000000000"
    weight: 2
  - name: the top row
    populate: "1234000000000000"
    weight: 2
  - name: the left column
    populate: "1000200030004000"
    weight: 2
  - name: the corners
    populate: "1002000000003004"
    weight: 2
  - name: every digit
    populate: "1234567890000000"
    weight: 2
  - name: the letter A
    populate: "0A000000000000A1"
    weight: 2
  - name: the letter B
    populate: "00000010000B0000"
    weight: 2
  - name: a seed may follow
    populate: "2040000000000004"
    seed: "42"
    weight: 2
  - name: a crowded board with a seed
    populate: "1351246702983517"
    seed: "2021"
    weight: 2
    hidden: true
  - name: a crowded board
    populate: "9182736450A12345"
    weight: 2
    hidden: true

  # A wrong length is refused, with the message and exit code 1.
  - name: refuses a string that is one short
    populate: "120000000000002"
  - name: refuses a string that is one long
    populate: "12000000000000211"
  - name: refuses a very short string
    populate: "120"
  - name: refuses an empty string
    populate: ""
  - name: refuses a wrong length before a seed
    populate: "12000000000000211200000000000021"
    seed: "7"
    hidden: true
