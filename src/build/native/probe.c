// A right program, to check the host with. Asked to, it leaks or overflows, to check that the checkers notice.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char *argv[]) {
    const char *slip = argc > 1 ? argv[1] : "";
    int *pair = (int *)calloc(2, sizeof *pair);
    if (strcmp(slip, "overflow") == 0) pair[argc] = 1;
    puts("right");
    if (strcmp(slip, "leak") == 0) return 0;
    free(pair);
    return 0;
}
