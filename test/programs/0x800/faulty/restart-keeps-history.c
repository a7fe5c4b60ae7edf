// fault: restart-keeps-history
// loses: 3
// After a restart, undo leads back into the old game.

#define OWN_RESTART
#include "base.inc"

void restart(Board board, int argc, char *argv[]) {
    clearBoard(board);
    startGame(board, argc, argv);
}
