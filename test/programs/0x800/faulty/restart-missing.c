// fault: restart-missing
// loses: 3
// The question is asked, as in the starter, and nothing follows.

#define OWN_RESTART
#include "base.inc"

void restart(Board board, int argc, char *argv[]) {
    // TODO
}
