// fault: no-merge
// loses: 2
// Strings are compared with ==, so no two tiles are ever equal.

#define OWN_SAME_TILE
#include "base.inc"

int sameTile(cell first, cell second) {
    return first != NULL && second != NULL && first == second;
}
