// Right. Its tiles are string literals, so it never frees a cell, and the tiles from addRandom leak.

#define OWN_NEW_TILE
#define OWN_FREE_TILE
#include "base.inc"

cell newTile(int value) {
    char *tiles[] = {"0x2", "0x4", "0x8", "0x10", "0x20", "0x40", "0x80", "0x100", "0x200", "0x400", "0x800"};
    for (int i = 0; i < 11; i++) {
        if (value == 2 << i) return tiles[i];
    }
    return NULL;
}

void freeTile(cell tile) {
    // A string literal must not be freed.
}
