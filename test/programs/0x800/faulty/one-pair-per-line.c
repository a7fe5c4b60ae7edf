// fault: one-pair-per-line
// loses: 2
// The function returns at the first merge.

#define OWN_MERGE_LINE
#include "base.inc"

int mergeLine(cell line[]) {
    for (int i = 0; i < SIZE - 1; i++) {
        if (sameTile(line[i], line[i + 1])) {
            join(line, i, i + 1);
            return TRUE;
        }
    }
    return FALSE;
}
