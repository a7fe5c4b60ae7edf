// fault: decimal-doubling
// loses: 2
// The digits after "0x" are doubled in decimal: 0x8 and 0x8 make "0x16", and 0x80 and 0x80 make "0x160".

#define OWN_DOUBLE_TILE
#include "base.inc"

cell doubleTile(cell tile) {
    cell sum = malloc(TILE_BYTES);
    sprintf(sum, "0x%d", 2 * atoi(tile + 2));
    return sum;
}
