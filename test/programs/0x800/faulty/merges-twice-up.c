// fault: merges-twice
// loses: 2
// Moving up merges until no pair is left. The other directions are right.

#define OWN_SLIDE_LINE
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    if (mergeLine(line)) moved = TRUE;
    closeGaps(line);
    if (direction == UP) {
        while (mergeLine(line)) closeGaps(line);
    }
    return moved;
}
