// fault: undo-fixed-depth
// loses: 4
// Only the latest 100 boards are kept.

#define OWN_REMEMBER
#include "base.inc"

void remember(Snapshot snapshot) {
    Step *step = malloc(sizeof(Step));
    step->snapshot = snapshot;
    step->older = history;
    history = step;

    for (int depth = 1; depth < 100 && step != NULL; depth++) step = step->older;
    if (step != NULL) {
        free(step->older);
        step->older = NULL;
    }
}
