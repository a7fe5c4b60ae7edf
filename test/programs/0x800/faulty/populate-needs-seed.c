// fault: populate-needs-seed
// loses: 1
// The test of argc was copied from getSeed.

#define OWN_POPULATE_STRING
#include "base.inc"

char *populateString(int argc, char *argv[]) {
    return argc == 3 ? argv[1] : NULL;
}
