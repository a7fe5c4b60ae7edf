// Reads a count, and then an age and a fare for each rider. Prints what each pays, and a summary.
#include <stdio.h>
#include <stdlib.h>

#define ADULT 18

static int price(int age, int fare) {
    if (age < 5) return 0;
    if (age < ADULT || age >= 65) return fare / 2;
    return fare;
}

int main(void) {
    int count, total = 0, dearest = -1;
    if (scanf("%d", &count) != 1) return 1;
    int *paid = malloc(count * sizeof *paid);
    if (paid == NULL) {
        puts("out of memory");
        return 1;
    }
    for (int i = 0; i < count; i++) {
        int age, fare;
        scanf("%d %d", &age, &fare);
        paid[i] = price(age, fare);
        total += paid[i];
        if (paid[i] > dearest) dearest = paid[i];
    }
    for (int i = 0; i < count; i++) printf("%d\n", paid[i]);
    switch (count) {
    case 1:
        printf("1 rider");
        break;
    default:
        printf("%d riders", count);
    }
    printf(", total %d, dearest %d\n", total, dearest);
    free(paid);
    return 0;
}
