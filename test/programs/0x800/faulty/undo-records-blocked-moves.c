// fault: undo-records-blocked-moves
// loses: 4
// The board is saved before anyone knows whether the move changes it.

#define OWN_PLAY_MOVE
#include "base.inc"

void playMove(Board board, char key) {
    remember(takeSnapshot(board));
    afterMove(board, moveByKey(board, key));
}
