// fault: merges-twice, undo-one-level
// loses: 2, 4
// A new tile merges again, and only the latest board is kept for undo.

#define OWN_SLIDE_LINE
#define OWN_REMEMBER
#include "base.inc"

int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    while (mergeLine(line)) {
        closeGaps(line);
        moved = TRUE;
    }
    return moved;
}

void remember(Snapshot snapshot) {
    clearHistory();
    Step *step = malloc(sizeof(Step));
    step->snapshot = snapshot;
    step->older = NULL;
    history = step;
}
