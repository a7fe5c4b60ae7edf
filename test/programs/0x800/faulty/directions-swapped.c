// fault: directions-swapped
// loses: 2
// Row 0 is taken for the bottom row, so up and down are swapped.

#define OWN_MOVE_UP
#define OWN_MOVE_DOWN
#include "base.inc"

int moveUp(Board board) {
    return moveBoard(board, DOWN);
}

int moveDown(Board board) {
    return moveBoard(board, UP);
}
