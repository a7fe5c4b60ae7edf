def largest(numbers, count):
    best = numbers[0]
    for number in numbers[:count]:
        if number > best:
            best = number
    return best


if __name__ == "__main__":
    size = int(input("How long is the list? "))
    print(largest([int(word) for word in input().split()], size))
