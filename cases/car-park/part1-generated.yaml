# yaml-language-server: $schema=../cases.schema.json
# Written by grade generate. It replaces these cases, and keeps any that you add or change.
part: 1
cases:
  - name: "input 1 / s / p 2 / s"
    stdin: |
      1
      s
      p 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bays: .\nEnter a command: Car 2 goes to bay 1.\nEnter a command: Bays: 2\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 36 lines: 3 / p 2 / p 3 / s / s / s / s / p 1 / s..."
    stdin: |
      3
      p 2
      p 3
      s
      s
      s
      s
      p 1
      s
      p 2
      p 1
      p 3
      p 1
      s
      p 1
      p 3
      p 1
      p 4
      p 4
      p 1
      p 3
      p 3
      p 2
      p 1
      p 4
      p 4
      p 1
      s
      p 1
      p 4
      p 3
      s
      p 4
      p 1
      p 3
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Bays: 2 3 .\nEnter a command: Bays: 2 3 .\nEnter a command: Bays: 2 3 .\nEnter a command: Bays: 2 3 .\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Bays: 2 3 1\nEnter a command: Car 2 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 2 3 1\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Car 2 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 2 3 1\nEnter a command: Car 1 is here already.\nEnter a command: The car park is full.\nEnter a command: Car 3 is here already.\nEnter a command: Bays: 2 3 1\nEnter a command: The car park is full.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Bays: 2 3 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input 1 / p 2 / p 2 / s"
    stdin: |
      1
      p 2
      p 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Car 2 is here already.\nEnter a command: Bays: 2\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input 2 / p 3 / p 1 / p 2 / s"
    stdin: |
      2
      p 3
      p 1
      p 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 3 goes to bay 1.\nEnter a command: Car 1 goes to bay 2.\nEnter a command: The car park is full.\nEnter a command: Bays: 3 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input 10 / p 8 / p 6 / p 6 / p 1 / p 5 / s"
    stdin: |
      10
      p 8
      p 6
      p 6
      p 1
      p 5
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 8 goes to bay 1.\nEnter a command: Car 6 goes to bay 2.\nEnter a command: Car 6 is here already.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Car 5 goes to bay 4.\nEnter a command: Bays: 8 6 1 5 . . . . . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "another input"
    stdin: |
      1
      s
      p 1
      p 2
      p 2
      s
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bays: .\nEnter a command: Car 1 goes to bay 1.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Bays: 1\nEnter a command: Bays: 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 2"
    stdin: |
      4
      p 2
      p 3
      p 1
      p 4
      s
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Car 4 goes to bay 4.\nEnter a command: Bays: 2 3 1 4\nEnter a command: Bays: 2 3 1 4\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 3"
    stdin: |
      4
      s
      s
      p 5
      p 3
      p 2
      p 5
      p 1
      s
      p 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bays: . . . .\nEnter a command: Bays: . . . .\nEnter a command: Car 5 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 2 goes to bay 3.\nEnter a command: Car 5 is here already.\nEnter a command: Car 1 goes to bay 4.\nEnter a command: Bays: 5 3 2 1\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 5 3 2 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 4"
    stdin: |
      1
      p 1
      p 1
      s
      p 2
      p 2
      p 1
      s
      p 1
      p 1
      s
      p 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 1 goes to bay 1.\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 1\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 1\nEnter a command: Car 1 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 1\nEnter a command: Car 1 is here already.\nEnter a command: Bays: 1\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 5"
    stdin: |
      5
      s
      s
      s
      p 6
      p 5
      p 1
      p 3
      s
      p 2
      p 1
      p 3
      p 4
      p 6
      p 4
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bays: . . . . .\nEnter a command: Bays: . . . . .\nEnter a command: Bays: . . . . .\nEnter a command: Car 6 goes to bay 1.\nEnter a command: Car 5 goes to bay 2.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Car 3 goes to bay 4.\nEnter a command: Bays: 6 5 1 3 .\nEnter a command: Car 2 goes to bay 5.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: The car park is full.\nEnter a command: Car 6 is here already.\nEnter a command: The car park is full.\nEnter a command: Bays: 6 5 1 3 2\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
