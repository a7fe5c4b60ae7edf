cases:
  - name: "three"
    part: 1
    stdout: "6\n"
    exit: 0
