// fault: length-long-accepted
// loses: 1
// Only a string that would not fill the board is refused.

#define OWN_VALID_LENGTH
#include "base.inc"

int validLength(char *text) {
    return strlen(text) >= CELLS;
}
