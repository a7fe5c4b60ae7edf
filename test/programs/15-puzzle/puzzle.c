// The 15 puzzle in text: puzzle [POPULATE [SEED]]
// A board is its own frame: 16 hex digits, with '0' for the gap.

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SOLVED "123456789ABCDEF0"

static char board[17];
static char previous[17];

static int findGap(void) {
    return strchr(board, '0') - board;
}

static int isSolved(void) {
    return strcmp(board, SOLVED) == 0;
}

static int isSolvable(void) {
    int inversions = 0;
    for (int i = 0; i < 16; i++) {
        for (int j = i + 1; j < 16; j++) {
            if (board[j] != '0' && board[i] > board[j]) inversions++;
        }
    }
    int rowFromBottom = 4 - findGap() / 4;
    return (inversions + rowFromBottom) % 2 == 1;
}

static void swap(int first, int second) {
    char tile = board[first];
    board[first] = board[second];
    board[second] = tile;
}

static void shuffle(void) {
    strcpy(board, SOLVED);
    do {
        for (int i = 15; i > 0; i--) swap(i, rand() % (i + 1));
    } while (isSolved() || !isSolvable());
}

static void start(const char *populate) {
    if (populate == NULL) {
        shuffle();
    } else {
        strcpy(board, populate);
    }
    strcpy(previous, board);
}

// The key names the way the tile goes, so w takes the tile below the gap.
static void move(int key) {
    int gap = findGap();
    int tile = -1;
    if (key == 'w' && gap < 12) tile = gap + 4;
    if (key == 's' && gap >= 4) tile = gap - 4;
    if (key == 'a' && gap % 4 < 3) tile = gap + 1;
    if (key == 'd' && gap % 4 > 0) tile = gap - 1;
    if (tile < 0) return;
    strcpy(previous, board);
    swap(gap, tile);
}

static int isValid(const char *populate) {
    if (strlen(populate) != 16) return 0;
    for (int i = 0; i < 16; i++) {
        if (strchr(populate, SOLVED[i]) == NULL) return 0;
    }
    return 1;
}

static void printFrame(void) {
    puts(board);
    fflush(stdout);
}

int main(int argc, char *argv[]) {
    const char *populate = argc > 1 ? argv[1] : NULL;
    if (populate != NULL && !isValid(populate)) {
        puts("Please enter a valid populate string");
        return 1;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    srand(argc > 2 ? atoi(argv[2]) : now.tv_nsec ^ getpid());

    start(populate);
    printFrame();
    while (!isSolved()) {
        int key = getchar();
        int answer = key == 'q' || key == 'r' ? getchar() : 0;
        if (key == EOF || answer == EOF) break;
        if (key == 'w' || key == 'a' || key == 's' || key == 'd') move(key);
        if (key == 'u') strcpy(board, previous);
        if (key == 'r' && answer == 'y') start(populate);
        printFrame();
        if (key == 'q' && answer == 'y') break;
    }
    return 0;
}
