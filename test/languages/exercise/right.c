#include <stdio.h>

int largest(int numbers[], int count) {
    int best = numbers[0];
    for (int i = 0; i < count; i++) {
        if (numbers[i] > best) {
            best = numbers[i];
        }
    }
    return best;
}

int main(void) {
    int count;
    int numbers[10];
    printf("How many? ");
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%d", &numbers[i]);
    }
    printf("%d\n", largest(numbers, count));
    return 0;
}
