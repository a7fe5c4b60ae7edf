def count_between(values, length, low, high):
    count = 0
    for i in range(length):
        if values[i] >= low and values[i] <= high:
            count += 1
    return count


def longest_run(values, length):
    longest = 1
    run = 1
    for i in range(1, length):
        if values[i] == values[i - 1]:
            run += 1
        else:
            run = 1
        if run > longest:
            longest = run
    return longest


def digit_sum(number):
    total = 0
    while number > 0:
        total += number % 10
        number = number // 10
    return total
