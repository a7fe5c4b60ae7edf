// fault: spawn-after-blocked-move
// loses: 2
// Every move still returns TRUE.

#define OWN_MOVE_BOARD
#include "base.inc"

int moveBoard(Board board, int direction) {
    for (int number = 0; number < SIZE; number++) {
        cell line[SIZE];
        readLine(board, direction, number, line);
        slideLine(line, direction);
        writeLine(board, direction, number, line);
    }
    return TRUE;
}
