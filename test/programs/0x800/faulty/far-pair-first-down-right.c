// fault: far-pair-first
// loses: 2
// Every direction searches for pairs from the top or the left, which is the wrong end for down and right.

#define OWN_SLIDE_LINE
#include "base.inc"

int mergeFromFarEnd(cell line[]) {
    int merged = FALSE;
    for (int i = SIZE - 1; i > 0; i--) {
        if (sameTile(line[i], line[i - 1])) {
            join(line, i, i - 1);
            merged = TRUE;
        }
    }
    return merged;
}

int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    int merged = direction == DOWN || direction == RIGHT ? mergeFromFarEnd(line) : mergeLine(line);
    if (merged) moved = TRUE;
    closeGaps(line);
    return moved;
}
