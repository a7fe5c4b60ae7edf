due = 50
while due > 0:
    print("Due:", due)
    coin = int(input("Next> "))
    due -= coin if coin in (25, 50) else 0
print("Paid")
