// fault: refusal-message
// loses: 1
// The message is in the student's own words.

#define OWN_REFUSE
#include "base.inc"

void refuse(void) {
    printf("Invalid populate string!\n");
    exit(1);
}
