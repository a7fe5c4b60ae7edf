// Reads a class's marks. Prints who did best, how many got a plain pass, and the mean, rounded down.
#include <stdio.h>

int best_of(int marks[], int count) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (marks[i] > marks[best]) {
            best = i;
        }
    }
    return best;
}

int main(void) {
    int count;
    int marks[100];
    scanf("%d", &count);
    int total = 0;
    int passes = 0;
    for (int i = 0; i < count; i++) {
        scanf("%d", &marks[i]);
        total += marks[i];
        if (marks[i] >= 50 && marks[i] < 85) {
            passes++;
        }
    }
    int best = best_of(marks, count);
    printf("Best: student %d with %d\n", best + 1, marks[best]);
    printf("Passes: %d\n", passes);
    printf("Mean: %d\n", total / count);
    return 0;
}
