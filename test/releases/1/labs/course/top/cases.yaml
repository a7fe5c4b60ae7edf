cases:
  - call: top([2, 1])
    returns: 2
    changes:
      1: "[1, 2]"
  - call: top([5])
    returns: 5
