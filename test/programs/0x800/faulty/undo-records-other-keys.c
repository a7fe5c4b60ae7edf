// fault: undo-records-other-keys
// loses: 4
// A key that is no command saves the board too.

#define OWN_OTHER_KEY
#include "base.inc"

void otherKey(Board board) {
    remember(takeSnapshot(board));
    printfGame("Use w, a, s and d to move");
}
