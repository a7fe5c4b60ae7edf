// How many values are from low to high, with both ends.
int count_between(int values[], int length, int low, int high) {
    int count = 0;
    for (int i = 0; i < length; i++) {
        if (values[i] >= low && values[i] <= high) {
            count++;
        }
    }
    return count;
}

// The most equal values that stand side by side. There is at least one value.
int longest_run(int values[], int length) {
    int longest = 1;
    int run = 1;
    for (int i = 1; i < length; i++) {
        if (values[i] == values[i - 1]) {
            run++;
        } else {
            run = 1;
        }
        if (run > longest) {
            longest = run;
        }
    }
    return longest;
}

int digit_sum(int number) {
    int total = 0;
    while (number > 0) {
        total += number % 10;
        number = number / 10;
    }
    return total;
}
