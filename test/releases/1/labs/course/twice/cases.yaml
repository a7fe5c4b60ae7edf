cases:
  - name: three
    stdout: "6\n"
    exit: 0
