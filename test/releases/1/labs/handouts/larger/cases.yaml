cases:
  - name: "the smallest input"
    part: 1
    stdin: "1 1\n"
    stdout: "1\n"
    exit: 0
  - name: "the largest input"
    part: 1
    stdin: "3 100\n"
    stdout: "100\n"
    exit: 0
  - name: "catches min and max mixed up (line 1 of the solution)"
    part: 1
    stdin: "0 1\n"
    stdout: "1\n"
    exit: 0
