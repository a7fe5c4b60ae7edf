// fault: nothing-moves
// loses: 2, 3, 4
// The moves are still the starter's.

#define OWN_MOVE_BOARD
#include "base.inc"

int moveBoard(Board board, int direction) {
    return FALSE;
}
