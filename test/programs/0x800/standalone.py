#!/usr/bin/env python3
"""A right 0x800 in Python. It ignores the seed, so no two runs draw the same tiles."""

import random
import sys

DIGITS = "0123456789AB"
ROWS = [[row * 4 + column for column in range(4)] for row in range(4)]
COLUMNS = [list(column) for column in zip(*ROWS)]
# For each key, the lines of cells, each starting at the wall.
LINES = {
    b"a": ROWS,
    b"d": [row[::-1] for row in ROWS],
    b"w": COLUMNS,
    b"s": [column[::-1] for column in COLUMNS],
}


def spawn(board):
    empty = [place for place, tile in enumerate(board) if tile == 0]
    board[random.choice(empty)] = random.choice([1, 2])
    return board


def start(populate):
    if populate is None:
        return spawn(spawn([0] * 16))
    return [DIGITS.index(digit) for digit in populate]


def slide(board, key):
    after = [0] * 16
    for line in LINES[key]:
        tiles = [board[place] for place in line if board[place]]
        for place in line:
            if not tiles:
                break
            after[place] = tiles.pop(0)
            if tiles and tiles[0] == after[place]:
                after[place] = tiles.pop(0) + 1
    return after


def ended(board):
    return 11 in board or (0 not in board and all(slide(board, key) == board for key in LINES))


def main():
    populate = sys.argv[1] if len(sys.argv) > 1 else None
    if populate is not None and (len(populate) != 16 or not set(populate) <= set(DIGITS)):
        print("Please enter a valid populate string")
        return 1

    board = start(populate)
    history = []
    command = b""
    while True:
        print("".join(DIGITS[tile] for tile in board), flush=True)
        if command == b"qy" or ended(board):
            return 0

        command = sys.stdin.buffer.read(1)
        if command in (b"q", b"r"):
            command += sys.stdin.buffer.read(1)
        if command in (b"", b"q", b"r"):  # The input has run out.
            return 0

        if command in LINES:
            after = slide(board, command)
            if after != board:
                history.append(board)
                board = spawn(after)
        elif command == b"u" and history:
            board = history.pop()
        elif command == b"ry":
            board = start(populate)
            history.clear()


if __name__ == "__main__":
    sys.exit(main())
