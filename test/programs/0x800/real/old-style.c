// Right, in C that old compilers allowed and that GCC 14 and Clang 16 refuse by default: implicit int, implicit
// declarations and a pointer stored in an int.

#define OWN_DIGIT_VALUE
#include "base.inc"

static base = 2;

int digitValue(char digit) {
    int nothing = NULL;
    if (digit == '0') return nothing;
    return raiseTo(isdigit(digit) ? digit - '0' : digit - 'A' + 10);
}

raiseTo(exponent) {
    register result = 1;
    while (exponent-- > 0) result *= base;
    return result;
}
