cases:
  - { name: refused, stdin: "3\n50\n", stdout: "Paid\n", exit: 0 }
  - { name: two, stdin: "25\n25\n", stdout: "Due: 25\nPaid\n", exit: 0 }
