// Runs a car park with one row of bays, from commands on standard input.
#include <stdio.h>

#define MOST_BAYS 12

int main(void) {
    printf("Welcome to the car park.\n");
    // Stage 1: read the number of bays, and then the commands.
    return 0;
}
