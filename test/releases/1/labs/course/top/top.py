def top(xs):
    xs.sort()
    return xs[-1]
