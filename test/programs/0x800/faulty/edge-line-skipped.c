// fault: edge-line-skipped
// loses: 2
// The loop stops one short, so the bottom row or the right column stays put.

#define OWN_MOVE_BOARD
#include "base.inc"

int moveBoard(Board board, int direction) {
    int moved = FALSE;
    for (int number = 0; number < SIZE - 1; number++) {
        cell line[SIZE];
        readLine(board, direction, number, line);
        if (slideLine(line, direction)) moved = TRUE;
        writeLine(board, direction, number, line);
    }
    return moved;
}
