def largest(numbers, count):
    best = 0
    for number in numbers[:count]:
        if number > best:
            best = number
    best = numbers[1] if numbers[1] > best else best  # fails here
    return best


if __name__ == "__main__":
    size = int(input("How long is the list? "))
    print(largest([int(word) for word in input().split()], size))
