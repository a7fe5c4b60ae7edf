// fault: undo-one-level
// loses: 4
// Only the latest board is kept.

#define OWN_REMEMBER
#include "base.inc"

void remember(Snapshot snapshot) {
    clearHistory();
    Step *step = malloc(sizeof(Step));
    step->snapshot = snapshot;
    step->older = NULL;
    history = step;
}
