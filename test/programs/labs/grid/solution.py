def count_rises(grid, rows, cols):
    rises = 0
    for r in range(1, rows):
        for c in range(1, cols):
            if grid[r][c] > grid[r - 1][c] and grid[r][c] > grid[r][c - 1]:
                rises += 1
    return rises


def main():
    rows, cols = map(int, input().split())
    grid = []
    for r in range(rows):
        grid.append([int(word) for word in input().split()])
    col = 0
    while col < cols:
        total = 0
        for r in range(rows):
            total = total + grid[r][col]
        print(f"Column {col + 1}: {total}")
        col += 1
    print("Rises:", count_rises(grid, rows, cols))


main()
