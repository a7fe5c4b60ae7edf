import random
import sys


def print_session(earlier, own):
    """Prints commands of the earlier stages, with at least one of the stage's own among them."""
    random.seed(int(sys.argv[1]))
    size = int(sys.argv[2])
    bays = random.randint(1, min(12, size + 2))
    numbers = {
        "p": lambda: random.randint(1, bays + 1),
        "l": lambda: random.randint(1, bays + 1),
        "w": lambda: random.choice([0, 1, 1, 2, 3, 7, 8]),
        "c": lambda: random.randint(0, bays + 1),
    }
    count = random.randint(1, min(30, 2 * size + 2))
    commands = random.choices(earlier + own, k=count) + [own[0]] + random.choices(earlier + own, k=count // 3) + ["s"]
    print(bays)
    for command in commands:
        print(*[command, numbers[command]()] if command in numbers else command)
