// fault: undo-removes-spawn-only
// loses: 4
// The board is saved after the slide, so undo takes away only the new tile.

#define OWN_PLAY_MOVE
#include "base.inc"

void playMove(Board board, char key) {
    int moved = moveByKey(board, key);
    if (moved) remember(takeSnapshot(board));
    afterMove(board, moved);
}
