// fault: one-step-only
// loses: 2
// The loop that shifts tiles runs once, not until they stop.

#define OWN_SLIDE_LINE
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = mergeLine(line);
    for (int i = 1; i < SIZE; i++) {
        if (line[i] != NULL && line[i - 1] == NULL) {
            line[i - 1] = line[i];
            line[i] = NULL;
            moved = TRUE;
        }
    }
    return moved;
}
