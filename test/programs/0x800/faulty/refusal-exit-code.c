// fault: refusal-exit-code
// loses: 1
// The refusal exits as if all were well.

#define OWN_REFUSE
#include "base.inc"

void refuse(void) {
    printf("Please enter a valid populate string\n");
    exit(0);
}
