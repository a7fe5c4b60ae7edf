// fault: gap-after-merge
// loses: 2
// The tiles do not slide again after merging.

#define OWN_SLIDE_LINE
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    if (mergeLine(line)) moved = TRUE;
    return moved;
}
