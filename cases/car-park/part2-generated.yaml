# yaml-language-server: $schema=../cases.schema.json
# Written by grade generate. It replaces these cases, and keeps any that you add or change.
part: 2
cases:
  - name: "input 1 / p 2 / l 2 / s"
    stdin: |
      1
      p 2
      l 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Car 2 pays $0.\nEnter a command: Bays: .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 36 lines: 3 / l 2 / l 3 / m / w 0 / w 1 / w 8 / p..."
    stdin: |
      3
      l 2
      l 3
      m
      w 0
      w 1
      w 8
      p 1
      m
      l 3
      w 0
      p 1
      p 3
      w 0
      p 4
      p 4
      p 1
      p 3
      l 3
      l 2
      p 1
      p 4
      p 4
      p 1
      l 1
      l 4
      l 3
      w 3
      l 4
      p 1
      w 8
      m
      w 1
      p 1
      p 4
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 was not found.\nEnter a command: Car 3 was not found.\nEnter a command: Takings: $0\nEnter a command: Enter a command: Enter a command: Enter a command: Car 1 goes to bay 1.\nEnter a command: Takings: $0\nEnter a command: Car 3 was not found.\nEnter a command: Enter a command: Car 1 is here already.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Enter a command: Car 4 goes to bay 3.\nEnter a command: Car 4 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Car 3 pays $0.\nEnter a command: Car 2 was not found.\nEnter a command: Car 1 is here already.\nEnter a command: Car 4 is here already.\nEnter a command: Car 4 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Car 1 pays $0.\nEnter a command: Car 4 pays $0.\nEnter a command: Car 3 was not found.\nEnter a command: Enter a command: Car 4 was not found.\nEnter a command: Car 1 goes to bay 1.\nEnter a command: Enter a command: Takings: $0\nEnter a command: Enter a command: Car 1 is here already.\nEnter a command: Car 4 goes to bay 2.\nEnter a command: Bays: 1 4 .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 11 lines: 1 / p 1 / p 1 / w 8 / l 2 / p 2 / p 2 /..."
    stdin: |
      1
      p 1
      p 1
      w 8
      l 2
      p 2
      p 2
      l 1
      w 1
      p 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 1 goes to bay 1.\nEnter a command: Car 1 is here already.\nEnter a command: Enter a command: Car 2 was not found.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Car 1 pays $20.\nEnter a command: Enter a command: Car 1 goes to bay 1.\nEnter a command: Bays: 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 12 lines: 10 / p 10 / w 2 / m / p 5 / l 10 / p 2 /..."
    stdin: |
      10
      p 10
      w 2
      m
      p 5
      l 10
      p 2
      p 1
      l 8
      m
      m
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 10 goes to bay 1.\nEnter a command: Enter a command: Takings: $0\nEnter a command: Car 5 goes to bay 2.\nEnter a command: Car 10 pays $3.\nEnter a command: Car 2 goes to bay 1.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Car 8 was not found.\nEnter a command: Takings: $3\nEnter a command: Takings: $3\nEnter a command: Bays: 2 5 1 . . . . . . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 28 lines: 8 / m / p 1 / p 6 / m / w 7 / p 6 / p 4..."
    stdin: |
      8
      m
      p 1
      p 6
      m
      w 7
      p 6
      p 4
      m
      l 3
      p 5
      m
      p 3
      w 3
      w 1
      l 5
      m
      p 8
      w 8
      p 3
      l 4
      m
      p 8
      l 7
      w 3
      m
      p 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Takings: $0\nEnter a command: Car 1 goes to bay 1.\nEnter a command: Car 6 goes to bay 2.\nEnter a command: Takings: $0\nEnter a command: Enter a command: Car 6 is here already.\nEnter a command: Car 4 goes to bay 3.\nEnter a command: Takings: $0\nEnter a command: Car 3 was not found.\nEnter a command: Car 5 goes to bay 4.\nEnter a command: Takings: $0\nEnter a command: Car 3 goes to bay 5.\nEnter a command: Enter a command: Enter a command: Car 5 pays $9.\nEnter a command: Takings: $9\nEnter a command: Car 8 goes to bay 4.\nEnter a command: Enter a command: Car 3 is here already.\nEnter a command: Car 4 pays $20.\nEnter a command: Takings: $29\nEnter a command: Car 8 is here already.\nEnter a command: Car 7 was not found.\nEnter a command: Enter a command: Takings: $29\nEnter a command: Car 2 goes to bay 3.\nEnter a command: Bays: 1 6 2 8 3 . . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "another input 6"
    stdin: |
      4
      p 2
      p 3
      p 1
      l 4
      w 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Car 4 was not found.\nEnter a command: Enter a command: Bays: 2 3 1 .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 7"
    stdin: |
      2
      p 1
      p 1
      p 3
      p 3
      p 2
      l 2
      m
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 1 goes to bay 1.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 3 is here already.\nEnter a command: The car park is full.\nEnter a command: Car 2 was not found.\nEnter a command: Takings: $0\nEnter a command: Bays: 1 3\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 8"
    stdin: |
      3
      p 2
      m
      p 4
      p 1
      w 3
      p 1
      m
      p 3
      l 3
      m
      p 4
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Takings: $0\nEnter a command: Car 4 goes to bay 2.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Enter a command: Car 1 is here already.\nEnter a command: Takings: $0\nEnter a command: The car park is full.\nEnter a command: Car 3 was not found.\nEnter a command: Takings: $0\nEnter a command: Car 4 is here already.\nEnter a command: Bays: 2 4 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 9"
    stdin: |
      2
      w 2
      l 2
      p 1
      p 1
      w 0
      w 2
      p 2
      w 1
      w 1
      p 1
      l 2
      w 2
      l 1
      w 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Enter a command: Car 2 was not found.\nEnter a command: Car 1 goes to bay 1.\nEnter a command: Car 1 is here already.\nEnter a command: Enter a command: Enter a command: Car 2 goes to bay 2.\nEnter a command: Enter a command: Enter a command: Car 1 is here already.\nEnter a command: Car 2 pays $3.\nEnter a command: Enter a command: Car 1 pays $15.\nEnter a command: Enter a command: Bays: . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 10"
    stdin: |
      10
      m
      l 4
      w 1
      m
      l 2
      w 0
      w 8
      m
      p 11
      p 2
      m
      w 8
      p 1
      w 8
      p 8
      p 7
      l 9
      p 6
      p 5
      l 4
      w 0
      p 7
      w 2
      m
      p 3
      p 3
      p 4
      w 3
      l 6
      p 11
      l 6
      p 11
      w 1
      w 2
      l 4
      w 3
      p 8
      p 6
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Takings: $0\nEnter a command: Car 4 was not found.\nEnter a command: Enter a command: Takings: $0\nEnter a command: Car 2 was not found.\nEnter a command: Enter a command: Enter a command: Takings: $0\nEnter a command: Car 11 goes to bay 1.\nEnter a command: Car 2 goes to bay 2.\nEnter a command: Takings: $0\nEnter a command: Enter a command: Car 1 goes to bay 3.\nEnter a command: Enter a command: Car 8 goes to bay 4.\nEnter a command: Car 7 goes to bay 5.\nEnter a command: Car 9 was not found.\nEnter a command: Car 6 goes to bay 6.\nEnter a command: Car 5 goes to bay 7.\nEnter a command: Car 4 was not found.\nEnter a command: Enter a command: Car 7 is here already.\nEnter a command: Enter a command: Takings: $0\nEnter a command: Car 3 goes to bay 8.\nEnter a command: Car 3 is here already.\nEnter a command: Car 4 goes to bay 9.\nEnter a command: Enter a command: Car 6 pays $12.\nEnter a command: Car 11 is here already.\nEnter a command: Car 6 was not found.\nEnter a command: Car 11 is here already.\nEnter a command: Enter a command: Enter a command: Car 4 pays $15.\nEnter a command: Enter a command: Car 8 is here already.\nEnter a command: Car 6 goes to bay 6.\nEnter a command: Bays: 11 2 1 8 7 6 5 3 . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
