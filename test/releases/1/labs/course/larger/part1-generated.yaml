# yaml-language-server: $schema=./cases.schema.json
# Written by grade generate. It replaces these cases, and keeps any that you add or change.
part: 1
cases:
  - name: "the smallest input"
    stdin: "1 1\n"
    stdout: "1\n"
    exit: 0
  - name: "the largest input"
    stdin: "3 100\n"
    stdout: "100\n"
    exit: 0
  - name: "catches min and max mixed up (line 1 of the solution)"
    stdin: "0 1\n"
    stdout: "1\n"
    exit: 0
  - name: "another input"
    stdin: "2 10\n"
    stdout: "10\n"
    exit: 0
    hidden: true
  - name: "another input 2"
    stdin: "1 4\n"
    stdout: "4\n"
    exit: 0
    hidden: true
  - name: "another input 3"
    stdin: "3 10\n"
    stdout: "10\n"
    exit: 0
    hidden: true
  - name: "another input 4"
    stdin: "6 30\n"
    stdout: "30\n"
    exit: 0
    hidden: true
  - name: "another input 5"
    stdin: "4 100\n"
    stdout: "100\n"
    exit: 0
    hidden: true
