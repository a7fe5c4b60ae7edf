// fault: wrong-merge-value
// loses: 2
// The list of tiles that can merge stops one short, so 0x400 and 0x400 stay apart.

#define OWN_SAME_TILE
#include "base.inc"

int sameTile(cell first, cell second) {
    char *tiles[] = {"0x2", "0x4", "0x8", "0x10", "0x20", "0x40", "0x80", "0x100", "0x200", "0x400"};
    if (first == NULL || second == NULL) return FALSE;
    for (int i = 0; i < 9; i++) {
        if (strcmp(first, tiles[i]) == 0 && strcmp(second, tiles[i]) == 0) return TRUE;
    }
    return FALSE;
}
