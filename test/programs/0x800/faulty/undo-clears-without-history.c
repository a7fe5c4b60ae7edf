// fault: undo-clears-without-history
// loses: 4
// The board is cleared before the check for an empty history.

#define OWN_UNDO
#include "base.inc"

void undo(Board board) {
    clearBoard(board);
    if (history == NULL) return;
    restoreSnapshot(board, history->snapshot);
    forgetNewest();
}
