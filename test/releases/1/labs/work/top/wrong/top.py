def top(xs): return max(xs)
