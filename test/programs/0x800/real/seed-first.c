// Right for an assignment whose command line is PROGRAM [SEED [POPULATE]].

#define OWN_GET_SEED
#define OWN_POPULATE_STRING
#include "base.inc"

int getSeed(int argc, char *argv[]) {
    return argc >= 2 ? atoi(argv[1]) : 0;
}

char *populateString(int argc, char *argv[]) {
    return argc >= 3 ? argv[2] : NULL;
}
