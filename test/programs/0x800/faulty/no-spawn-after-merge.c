// fault: no-spawn-after-merge
// loses: 2
// Only sliding sets the flag, so a move that only merges returns FALSE.

#define OWN_SLIDE_LINE
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    mergeLine(line);
    if (closeGaps(line)) moved = TRUE;
    return moved;
}
