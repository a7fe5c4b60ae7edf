// fault: far-pair-first
// loses: 2
// The search for pairs starts at the wrong end.

#define OWN_MERGE_LINE
#include "base.inc"

int mergeLine(cell line[]) {
    int merged = FALSE;
    for (int i = SIZE - 1; i > 0; i--) {
        if (sameTile(line[i], line[i - 1])) {
            join(line, i, i - 1);
            merged = TRUE;
        }
    }
    return merged;
}
