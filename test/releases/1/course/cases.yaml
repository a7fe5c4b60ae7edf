version: 1
part: 2
cases:
  - name: merges
    populate: "1100000000000000"
    seed: 5
    keys: a
    hint: a hint
    repeat: 2
    next_runs:
      - keys: d
        expect:
          - "0000002002000000"
          - "0010000200020000"
          - "0010000200020000"
    expect:
      - "1100000000000000"
      - "2000002000000000"
      - "2000002000000000"
  - name: merges once
    populate: "1120000000000000"
    keys: a
    weight: 1
    hidden: false
    expect:
      - "1120000000000000"
      - "2200002000000000"
      - "2200002000000000"
