import random, sys
random.seed(int(sys.argv[1]))
size = int(sys.argv[2])
top = 1 + size // 25
values = [random.randint(-top, top) for _ in range(random.randint(1, 2 + size // 8))]
low = random.randint(-top, top)
print(random.choice([
    f"count_between({values}, {len(values)}, {low}, {random.randint(low, top)})",
    f"longest_run({values}, {len(values)})",
    f"digit_sum({random.randint(0, size ** 3)})",
]))
