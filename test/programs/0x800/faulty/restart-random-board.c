// fault: restart-random-board
// loses: 3
// A restart forgets about the populate string.

#define OWN_RESTART
#include "base.inc"

void restart(Board board, int argc, char *argv[]) {
    clearHistory();
    clearBoard(board);
    addRandom(board);
    addRandom(board);
}
