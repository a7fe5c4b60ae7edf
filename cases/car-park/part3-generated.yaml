# yaml-language-server: $schema=../cases.schema.json
# Written by grade generate. It replaces these cases, and keeps any that you add or change.
part: 3
cases:
  - name: "input 1 / p 2 / c 1 / s"
    stdin: |
      1
      p 2
      c 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Bay 1 is in use.\nEnter a command: Bays: 2\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 36 lines: 3 / l 2 / l 3 / c 0 / c 1 / c 0 / w 1 /..."
    stdin: |
      3
      l 2
      l 3
      c 0
      c 1
      c 0
      w 1
      p 1
      c 0
      l 3
      w 0
      p 4
      p 4
      c 0
      p 3
      p 3
      p 2
      p 1
      l 4
      l 4
      p 1
      p 1
      p 4
      p 3
      l 4
      l 1
      c 2
      c 0
      l 4
      p 4
      w 2
      c 3
      w 1
      p 1
      p 4
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 was not found.\nEnter a command: Car 3 was not found.\nEnter a command: There is no such bay.\nEnter a command: Bay 1 is closed.\nEnter a command: There is no such bay.\nEnter a command: Enter a command: Car 1 goes to bay 2.\nEnter a command: There is no such bay.\nEnter a command: Car 3 was not found.\nEnter a command: Enter a command: Car 4 goes to bay 3.\nEnter a command: Car 4 is here already.\nEnter a command: There is no such bay.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Car 1 is here already.\nEnter a command: Car 4 pays $0.\nEnter a command: Car 4 was not found.\nEnter a command: Car 1 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Car 4 goes to bay 3.\nEnter a command: The car park is full.\nEnter a command: Car 4 pays $0.\nEnter a command: Car 1 pays $0.\nEnter a command: Bay 2 is closed.\nEnter a command: There is no such bay.\nEnter a command: Car 4 was not found.\nEnter a command: Car 4 goes to bay 3.\nEnter a command: Enter a command: Bay 3 is in use.\nEnter a command: Enter a command: The car park is full.\nEnter a command: Car 4 is here already.\nEnter a command: Bays: X X 4\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input 2 / c 2 / c 3 / s"
    stdin: |
      2
      c 2
      c 3
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bay 2 is closed.\nEnter a command: There is no such bay.\nEnter a command: Bays: . X\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input 1 / c 0 / c 1 / c 1 / s"
    stdin: |
      1
      c 0
      c 1
      c 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: There is no such bay.\nEnter a command: Bay 1 is closed.\nEnter a command: Bay 1 is open again.\nEnter a command: Bays: .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "another input 11"
    stdin: |
      2
      p 3
      p 2
      c 2
      c 3
      w 8
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 3 goes to bay 1.\nEnter a command: Car 2 goes to bay 2.\nEnter a command: Bay 2 is in use.\nEnter a command: There is no such bay.\nEnter a command: Enter a command: Bays: 3 2\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 12"
    stdin: |
      5
      l 5
      l 5
      l 2
      w 2
      c 0
      l 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 5 was not found.\nEnter a command: Car 5 was not found.\nEnter a command: Car 2 was not found.\nEnter a command: Enter a command: There is no such bay.\nEnter a command: Car 1 was not found.\nEnter a command: Bays: . . . . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 13"
    stdin: |
      2
      c 2
      p 1
      c 0
      c 3
      w 2
      l 3
      p 1
      c 2
      c 1
      c 2
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bay 2 is closed.\nEnter a command: Car 1 goes to bay 1.\nEnter a command: There is no such bay.\nEnter a command: There is no such bay.\nEnter a command: Enter a command: Car 3 was not found.\nEnter a command: Car 1 is here already.\nEnter a command: Bay 2 is open again.\nEnter a command: Bay 1 is in use.\nEnter a command: Bay 2 is closed.\nEnter a command: Bays: 1 X\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 14"
    stdin: |
      5
      w 8
      w 7
      c 4
      p 1
      p 3
      p 2
      p 1
      c 6
      p 3
      l 4
      c 5
      p 4
      p 2
      l 3
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Enter a command: Enter a command: Bay 4 is closed.\nEnter a command: Car 1 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 2 goes to bay 3.\nEnter a command: Car 1 is here already.\nEnter a command: There is no such bay.\nEnter a command: Car 3 is here already.\nEnter a command: Car 4 was not found.\nEnter a command: Bay 5 is closed.\nEnter a command: The car park is full.\nEnter a command: Car 2 is here already.\nEnter a command: Car 3 pays $0.\nEnter a command: Bays: 1 . 2 X X\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 15"
    stdin: |
      8
      l 8
      p 7
      p 3
      p 9
      p 3
      p 9
      p 2
      p 5
      l 6
      p 2
      w 3
      p 1
      c 4
      w 3
      c 0
      w 2
      c 8
      c 0
      c 0
      p 8
      p 1
      p 1
      p 9
      c 6
      c 2
      p 9
      p 5
      c 8
      p 3
      p 5
      c 3
      c 0
      p 6
      p 1
      l 3
      p 2
      p 6
      p 4
      c 7
      c 0
      c 8
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 8 was not found.\nEnter a command: Car 7 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 9 goes to bay 3.\nEnter a command: Car 3 is here already.\nEnter a command: Car 9 is here already.\nEnter a command: Car 2 goes to bay 4.\nEnter a command: Car 5 goes to bay 5.\nEnter a command: Car 6 was not found.\nEnter a command: Car 2 is here already.\nEnter a command: Enter a command: Car 1 goes to bay 6.\nEnter a command: Bay 4 is in use.\nEnter a command: Enter a command: There is no such bay.\nEnter a command: Enter a command: Bay 8 is closed.\nEnter a command: There is no such bay.\nEnter a command: There is no such bay.\nEnter a command: Car 8 goes to bay 7.\nEnter a command: Car 1 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Car 9 is here already.\nEnter a command: Bay 6 is in use.\nEnter a command: Bay 2 is in use.\nEnter a command: Car 9 is here already.\nEnter a command: Car 5 is here already.\nEnter a command: Bay 8 is open again.\nEnter a command: Car 3 is here already.\nEnter a command: Car 5 is here already.\nEnter a command: Bay 3 is in use.\nEnter a command: There is no such bay.\nEnter a command: Car 6 goes to bay 8.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 pays $20.\nEnter a command: Car 2 is here already.\nEnter a command: Car 6 is here already.\nEnter a command: Car 4 goes to bay 2.\nEnter a command: Bay 7 is in use.\nEnter a command: There is no such bay.\nEnter a command: Bay 8 is in use.\nEnter a command: Bays: 7 4 9 2 5 1 8 6\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
