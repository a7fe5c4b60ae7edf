due = 50
while due > 0:
    print("Due:", 50)
    coin = int(input("Coin: "))
    due -= coin if coin in (25, 50) else 0
print("Paid")
