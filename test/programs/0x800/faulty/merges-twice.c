// fault: merges-twice
// loses: 2
// Merging repeats until no pair is left, so a new tile merges again.

#define OWN_SLIDE_LINE
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    while (mergeLine(line)) {
        closeGaps(line);
        moved = TRUE;
    }
    return moved;
}
