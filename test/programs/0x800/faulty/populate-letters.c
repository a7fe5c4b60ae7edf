// fault: populate-letters
// loses: 1
// Letters are converted as if they were digits, so A and B become strings that are no tile.

#define OWN_DIGIT_VALUE
#include "base.inc"

int digitValue(char digit) {
    if (digit == '0') return 0;
    return 1 << (digit - '0');
}
