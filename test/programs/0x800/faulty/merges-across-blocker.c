// fault: merges-across-blocker
// loses: 2
// The search for a partner does not stop at a different tile.

#define OWN_MERGE_LINE
#include "base.inc"

int mergeLine(cell line[]) {
    int merged = FALSE;
    for (int i = 0; i < SIZE - 1; i++) {
        for (int j = i + 1; j < SIZE; j++) {
            if (sameTile(line[i], line[j])) {
                join(line, i, j);
                merged = TRUE;
                break;
            }
        }
    }
    return merged;
}
