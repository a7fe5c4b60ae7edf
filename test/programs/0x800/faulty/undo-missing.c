// fault: undo-missing
// loses: 4
// u does nothing.

#define OWN_UNDO
#include "base.inc"

void undo(Board board) {
    // TODO
}
