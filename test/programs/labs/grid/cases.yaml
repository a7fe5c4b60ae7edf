part: 1
cases:
  - { name: one cell, stdin: "1 1\n5\n", stdout: "Column 1: 5\nRises: 0\n", exit: 0 }
  - {
      name: one row,
      stdin: "1 4\n1 3 2 4\n",
      stdout: "Column 1: 1\nColumn 2: 3\nColumn 3: 2\nColumn 4: 4\nRises: 0\n",
      exit: 0,
    }
  - { name: one column, stdin: "3 1\n2\n7\n4\n", stdout: "Column 1: 13\nRises: 0\n", exit: 0 }
  - {
      name: a square,
      stdin: "3 3\n1 2 3\n4 9 6\n7 8 5\n",
      stdout: "Column 1: 12\nColumn 2: 19\nColumn 3: 14\nRises: 1\n",
      exit: 0,
    }
  - {
      name: wide,
      stdin: "2 4\n3 1 4 1\n5 9 2 6\n",
      stdout: "Column 1: 8\nColumn 2: 10\nColumn 3: 6\nColumn 4: 7\nRises: 2\n",
      exit: 0,
    }
  - { name: tall, stdin: "4 2\n2 7\n1 8\n2 8\n1 9\n", stdout: "Column 1: 6\nColumn 2: 32\nRises: 2\n", exit: 0 }
  - { name: flat, stdin: "2 2\n4 4\n4 4\n", stdout: "Column 1: 8\nColumn 2: 8\nRises: 0\n", exit: 0 }
  - {
      name: below zero,
      stdin: "2 3\n-5 -2 -7\n-6 -1 0\n",
      stdout: "Column 1: -11\nColumn 2: -3\nColumn 3: -7\nRises: 2\n",
      exit: 0,
    }
  - {
      name: ties,
      stdin: "3 3\n1 5 2\n3 5 6\n3 3 7\n",
      stdout: "Column 1: 7\nColumn 2: 13\nColumn 3: 15\nRises: 2\n",
      exit: 0,
    }
