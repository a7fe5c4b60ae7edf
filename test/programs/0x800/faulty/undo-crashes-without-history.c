// fault: undo-crashes-without-history
// loses: 4
// An empty history is a NULL pointer, and nothing checks for it.

#define OWN_UNDO
#include "base.inc"

void undo(Board board) {
    restoreSnapshot(board, history->snapshot);
    forgetNewest();
}
