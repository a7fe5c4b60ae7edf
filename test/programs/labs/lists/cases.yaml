part: 1
cases:
  - call: count_between([1, 5, 9], 3, 2, 8)
    returns: 1
  - call: count_between([2, 8, 1, 9, 4], 5, 2, 8)
    returns: 3
  - call: count_between([-3, 0, 3], 3, -3, 0)
    returns: 2
  - call: count_between([7], 1, 1, 3)
    returns: 0
  - call: longest_run([4], 1)
    returns: 1
  - call: longest_run([1, 2, 3], 3)
    returns: 1
  - call: longest_run([5, 5, 5, 2, 2], 5)
    returns: 3
  - call: longest_run([1, 1, 0, 7, 7, 7], 6)
    returns: 3
  - call: digit_sum(0)
    returns: 0
  - call: digit_sum(7)
    returns: 7
  - call: digit_sum(100)
    returns: 1
  - call: digit_sum(9425)
    returns: 20
