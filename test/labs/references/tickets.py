"""Reads a count, and then an age and a fare for each rider. Prints what each pays, and a summary."""
from __future__ import annotations

ADULT = 18


def price(age: int, fare: int = 0) -> int:
    if age < 5: return 0
    elif age < ADULT or age >= 65:
        return fare // 2
    return fare


count = int(input())
total = 0; dearest = -1
for _ in range(count):
    age, fare = [int(word) for word in input().split()]
    paid = price(age, fare)
    print(paid)
    total += paid  # so far
    if paid > dearest:
        dearest = paid
print(f"{count} rider{'' if count == 1 else 's'}, total {total:d}, dearest {dearest}")
