// fault: two-spawns
// loses: 2
// The move adds a tile itself, and the main loop adds another.

#define OWN_MOVE_BOARD
#include "base.inc"

int moveBoard(Board board, int direction) {
    int moved = FALSE;
    for (int number = 0; number < SIZE; number++) {
        cell line[SIZE];
        readLine(board, direction, number, line);
        if (slideLine(line, direction)) moved = TRUE;
        writeLine(board, direction, number, line);
    }
    if (moved) addRandom(board);
    return moved;
}
