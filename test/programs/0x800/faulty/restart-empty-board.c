// fault: restart-empty-board
// loses: 3
// A restart clears the board and puts nothing on it.

#define OWN_RESTART
#include "base.inc"

void restart(Board board, int argc, char *argv[]) {
    clearHistory();
    clearBoard(board);
}
