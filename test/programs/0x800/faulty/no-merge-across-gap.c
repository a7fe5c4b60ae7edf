// fault: no-merge-across-gap
// loses: 2
// Merging comes before sliding, so only tiles that already touch merge.

#define OWN_SLIDE_LINE
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = mergeLine(line);
    if (closeGaps(line)) moved = TRUE;
    return moved;
}
