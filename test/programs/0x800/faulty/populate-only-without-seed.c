// fault: populate-only-without-seed
// loses: 1
// A seed after the populate string makes argc 3, and the string is ignored.

#define OWN_POPULATE_STRING
#include "base.inc"

char *populateString(int argc, char *argv[]) {
    return argc == 2 ? argv[1] : NULL;
}
