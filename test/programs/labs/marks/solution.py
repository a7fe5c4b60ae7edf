def best_of(marks):
    best = 0
    for i in range(1, len(marks)):
        if marks[i] > marks[best]:
            best = i
    return best


def main():
    count = int(input())
    marks = [int(word) for word in input().split()]
    total = 0
    passes = 0
    for mark in marks:
        total += mark
        if mark >= 50 and mark < 85:
            passes += 1
    best = best_of(marks)
    print("Best: student", best + 1, "with", marks[best])
    print("Passes:", passes)
    print("Mean:", total // count)


main()
