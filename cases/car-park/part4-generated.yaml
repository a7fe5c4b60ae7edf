# yaml-language-server: $schema=../cases.schema.json
# Written by grade generate. It replaces these cases, and keeps any that you add or change.
part: 4
cases:
  - name: "input 1 / p 2 / t / s"
    stdin: |
      1
      p 2
      t
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Cars moved: 0\nEnter a command: Bays: 2\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 36 lines: 3 / l 2 / l 3 / t / c 0 / c 1 / w 8 / p..."
    stdin: |
      3
      l 2
      l 3
      t
      c 0
      c 1
      w 8
      p 1
      t
      p 3
      l 1
      p 1
      p 3
      c 0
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
      t
      w 7
      p 3
      p 4
      l 1
      t
      l 3
      p 1
      p 4
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 was not found.\nEnter a command: Car 3 was not found.\nEnter a command: Cars moved: 0\nEnter a command: There is no such bay.\nEnter a command: Bay 1 is closed.\nEnter a command: Enter a command: Car 1 goes to bay 2.\nEnter a command: Cars moved: 0\nEnter a command: Car 3 goes to bay 3.\nEnter a command: Car 1 pays $0.\nEnter a command: Car 1 goes to bay 2.\nEnter a command: Car 3 is here already.\nEnter a command: There is no such bay.\nEnter a command: The car park is full.\nEnter a command: The car park is full.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Car 3 pays $0.\nEnter a command: Car 2 was not found.\nEnter a command: Car 1 is here already.\nEnter a command: Car 4 goes to bay 3.\nEnter a command: Car 4 is here already.\nEnter a command: Car 1 is here already.\nEnter a command: Car 1 pays $0.\nEnter a command: Car 4 pays $0.\nEnter a command: Cars moved: 0\nEnter a command: Enter a command: Car 3 goes to bay 2.\nEnter a command: Car 4 goes to bay 3.\nEnter a command: Car 1 was not found.\nEnter a command: Cars moved: 0\nEnter a command: Car 3 pays $0.\nEnter a command: Car 1 goes to bay 2.\nEnter a command: Car 4 is here already.\nEnter a command: Bays: X 1 4\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 9 lines: 4 / p 4 / c 1 / p 1 / l 5 / l 4 / t / p..."
    stdin: |
      4
      p 4
      c 1
      p 1
      l 5
      l 4
      t
      p 3
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 4 goes to bay 1.\nEnter a command: Bay 1 is in use.\nEnter a command: Car 1 goes to bay 2.\nEnter a command: Car 5 was not found.\nEnter a command: Car 4 pays $0.\nEnter a command: Cars moved: 1\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Bays: 1 3 . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 12 lines: 12 / l 7 / p 4 / l 12 / p 7 / t / l 12 /..."
    stdin: |
      12
      l 7
      p 4
      l 12
      p 7
      t
      l 12
      w 8
      t
      l 4
      p 13
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 7 was not found.\nEnter a command: Car 4 goes to bay 1.\nEnter a command: Car 12 was not found.\nEnter a command: Car 7 goes to bay 2.\nEnter a command: Cars moved: 0\nEnter a command: Car 12 was not found.\nEnter a command: Enter a command: Cars moved: 0\nEnter a command: Car 4 pays $20.\nEnter a command: Car 13 goes to bay 1.\nEnter a command: Bays: 13 7 . . . . . . . . . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "input of 15 lines: 8 / l 8 / l 6 / p 3 / p 6 / p 4 / p 1 /..."
    stdin: |
      8
      l 8
      l 6
      p 3
      p 6
      p 4
      p 1
      c 9
      w 8
      l 4
      t
      l 2
      l 9
      p 6
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 8 was not found.\nEnter a command: Car 6 was not found.\nEnter a command: Car 3 goes to bay 1.\nEnter a command: Car 6 goes to bay 2.\nEnter a command: Car 4 goes to bay 3.\nEnter a command: Car 1 goes to bay 4.\nEnter a command: There is no such bay.\nEnter a command: Enter a command: Car 4 pays $20.\nEnter a command: Cars moved: 1\nEnter a command: Car 2 was not found.\nEnter a command: Car 9 was not found.\nEnter a command: Car 6 is here already.\nEnter a command: Bays: 3 6 1 . . . . .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
  - name: "another input 16"
    stdin: |
      2
      p 2
      t
      c 3
      t
      p 3
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 goes to bay 1.\nEnter a command: Cars moved: 0\nEnter a command: There is no such bay.\nEnter a command: Cars moved: 0\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Bays: 2 3\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 17"
    stdin: |
      2
      p 1
      p 1
      p 3
      p 3
      p 2
      t
      t
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 1 goes to bay 1.\nEnter a command: Car 1 is here already.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 3 is here already.\nEnter a command: The car park is full.\nEnter a command: Cars moved: 0\nEnter a command: Cars moved: 0\nEnter a command: Bays: 1 3\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 18"
    stdin: |
      2
      c 2
      p 1
      c 0
      c 3
      l 2
      l 3
      p 1
      t
      c 2
      c 1
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Bay 2 is closed.\nEnter a command: Car 1 goes to bay 1.\nEnter a command: There is no such bay.\nEnter a command: There is no such bay.\nEnter a command: Car 2 was not found.\nEnter a command: Car 3 was not found.\nEnter a command: Car 1 is here already.\nEnter a command: Cars moved: 0\nEnter a command: Bay 2 is open again.\nEnter a command: Bay 1 is in use.\nEnter a command: Bays: 1 .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 19"
    stdin: |
      5
      l 2
      w 1
      t
      p 3
      l 3
      p 5
      l 2
      c 5
      t
      t
      t
      p 2
      p 3
      t
      t
      l 3
      p 1
      l 3
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 2 was not found.\nEnter a command: Enter a command: Cars moved: 0\nEnter a command: Car 3 goes to bay 1.\nEnter a command: Car 3 pays $0.\nEnter a command: Car 5 goes to bay 1.\nEnter a command: Car 2 was not found.\nEnter a command: Bay 5 is closed.\nEnter a command: Cars moved: 0\nEnter a command: Cars moved: 0\nEnter a command: Cars moved: 0\nEnter a command: Car 2 goes to bay 2.\nEnter a command: Car 3 goes to bay 3.\nEnter a command: Cars moved: 0\nEnter a command: Cars moved: 0\nEnter a command: Car 3 pays $0.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Car 3 was not found.\nEnter a command: Bays: 5 2 1 . X\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
  - name: "another input 20"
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
      l 9
      p 1
      t
      l 5
      w 3
      l 1
      w 2
      t
      t
      p 9
      p 1
      p 1
      p 8
      w 0
      t
      p 1
      p 9
      t
      p 7
      p 3
      t
      t
      p 9
      p 5
      l 9
      p 3
      p 5
      p 4
      c 0
      t
      t
      s
    stdout: "Welcome to the car park.\nNumber of bays: Enter a command: Car 8 was not found.\nEnter a command: Car 7 goes to bay 1.\nEnter a command: Car 3 goes to bay 2.\nEnter a command: Car 9 goes to bay 3.\nEnter a command: Car 3 is here already.\nEnter a command: Car 9 is here already.\nEnter a command: Car 2 goes to bay 4.\nEnter a command: Car 5 goes to bay 5.\nEnter a command: Car 6 was not found.\nEnter a command: Car 2 is here already.\nEnter a command: Car 9 pays $0.\nEnter a command: Car 1 goes to bay 3.\nEnter a command: Cars moved: 0\nEnter a command: Car 5 pays $0.\nEnter a command: Enter a command: Car 1 pays $6.\nEnter a command: Enter a command: Cars moved: 1\nEnter a command: Cars moved: 0\nEnter a command: Car 9 goes to bay 4.\nEnter a command: Car 1 goes to bay 5.\nEnter a command: Car 1 is here already.\nEnter a command: Car 8 goes to bay 6.\nEnter a command: Enter a command: Cars moved: 0\nEnter a command: Car 1 is here already.\nEnter a command: Car 9 is here already.\nEnter a command: Cars moved: 0\nEnter a command: Car 7 is here already.\nEnter a command: Car 3 is here already.\nEnter a command: Cars moved: 0\nEnter a command: Cars moved: 0\nEnter a command: Car 9 is here already.\nEnter a command: Car 5 goes to bay 7.\nEnter a command: Car 9 pays $0.\nEnter a command: Car 3 is here already.\nEnter a command: Car 5 is here already.\nEnter a command: Car 4 goes to bay 4.\nEnter a command: There is no such bay.\nEnter a command: Cars moved: 0\nEnter a command: Cars moved: 0\nEnter a command: Bays: 7 3 2 4 1 8 5 .\nEnter a command: \nThe gate is shut.\n"
    exit: 0
    hidden: true
