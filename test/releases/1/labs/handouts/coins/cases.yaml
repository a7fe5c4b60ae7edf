cases:
  - name: "refused"
    part: 1
    stdin: |
      3
      50
    stdout: "Paid\n"
    exit: 0
  - name: "two"
    part: 1
    stdin: |
      25
      25
    stdout: |
      Due: 25
      Paid
    exit: 0
