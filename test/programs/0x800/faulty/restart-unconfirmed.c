// fault: restart-unconfirmed
// loses: 3
// r restarts at once, and the answer is read as the next command.

#define OWN_OFFER_RESTART
#include "base.inc"

void offerRestart(Board board, int argc, char *argv[]) {
    restart(board, argc, argv);
}
