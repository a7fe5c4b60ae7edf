// Right. Calls pow, relying on the header for math.h and on the build for -lm.

#define OWN_DIGIT_VALUE
#include "base.inc"

int digitValue(char digit) {
    if (digit == '0') return 0;
    if (digit >= 'A') return pow(2, digit - 'A' + 10);
    return pow(2, digit - '0');
}
