// Right. A restart calls the set-up function again.

#define OWN_RESTART
#include "base.inc"

void restart(Board board, int argc, char *argv[]) {
    clearHistory();
    clearBoard(board);
    ignoreThisFunction1(board, getSeed(argc, argv), SIZE, DEBUG, TEXT_ONLY);
    startGame(board, argc, argv);
}
