cases:
  - name: "top([2, 1])"
    part: 1
    call: "top([2, 1])"
    returns: 2
    changes:
      1: "[1, 2]"
  - name: "top([5])"
    part: 1
    call: "top([5])"
    returns: 5
