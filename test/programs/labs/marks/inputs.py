import random, sys
random.seed(int(sys.argv[1]))
count = random.randint(1, 1 + int(sys.argv[2]) // 5)
print(count)
print(*(random.choice([0, 49, 50, 84, 85, 100, random.randint(0, 100)]) for _ in range(count)))
