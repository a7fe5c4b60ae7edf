part: 1
cases:
  - { name: one mark, stdin: "1\n70\n", stdout: "Best: student 1 with 70\nPasses: 1\nMean: 70\n", exit: 0 }
  - { name: only zero, stdin: "1\n0\n", stdout: "Best: student 1 with 0\nPasses: 0\nMean: 0\n", exit: 0 }
  - { name: best first, stdin: "3\n90 60 30\n", stdout: "Best: student 1 with 90\nPasses: 1\nMean: 60\n", exit: 0 }
  - { name: best last, stdin: "4\n10 55 70 100\n", stdout: "Best: student 4 with 100\nPasses: 2\nMean: 58\n", exit: 0 }
  - { name: best twice, stdin: "4\n40 77 77 52\n", stdout: "Best: student 2 with 77\nPasses: 3\nMean: 61\n", exit: 0 }
  - { name: around a pass, stdin: "3\n49 50 51\n", stdout: "Best: student 3 with 51\nPasses: 2\nMean: 50\n", exit: 0 }
  - {
      name: around a distinction,
      stdin: "3\n84 86 85\n",
      stdout: "Best: student 2 with 86\nPasses: 1\nMean: 85\n",
      exit: 0,
    }
  - { name: all fail, stdin: "5\n12 0 48 33 1\n", stdout: "Best: student 3 with 48\nPasses: 0\nMean: 18\n", exit: 0 }
  - { name: all the same, stdin: "2\n65 65\n", stdout: "Best: student 1 with 65\nPasses: 2\nMean: 65\n", exit: 0 }
  - {
      name: a large class,
      stdin: "10\n55 91 38 72 64 99 50 7 83 46\n",
      stdout: "Best: student 6 with 99\nPasses: 5\nMean: 60\n",
      exit: 0,
    }
