// fault: use-after-free
// loses: 3
// The result of newBoard is dropped, so the game goes on with the freed board.

#define OWN_RESTART
#include "base.inc"

void restart(Board board, int argc, char *argv[]) {
    clearHistory();
    freeBoard(board);
    newBoard();
    startGame(board, argc, argv);
}
