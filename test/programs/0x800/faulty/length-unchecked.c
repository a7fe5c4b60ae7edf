// fault: length-unchecked
// loses: 1
// No length is both too short and too long.

#define OWN_VALID_LENGTH
#include "base.inc"

int validLength(char *text) {
    int length = strlen(text);
    if (length < CELLS && length > CELLS) return FALSE;
    return TRUE;
}
