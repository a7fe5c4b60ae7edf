// A right 0x800 with no header and no support library. It ignores the seed, so no two runs draw the same tiles.
// Build with -DSPAWN_SLEEP_MS=50 to sleep at each spawn, as the course's library does.

#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char DIGITS[] = "0123456789AB";

struct grid {
    int cells[16];
};

static uint64_t randomState;

// SplitMix64.
static int randomBelow(int limit) {
    uint64_t z = randomState += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (z ^ z >> 31) % limit;
}

static void spawn(struct grid *grid) {
#ifdef SPAWN_SLEEP_MS
    struct timespec nap = {SPAWN_SLEEP_MS / 1000, SPAWN_SLEEP_MS % 1000 * 1000000L};
    nanosleep(&nap, NULL);
#endif
    int place;
    do {
        place = randomBelow(16);
    } while (grid->cells[place] != 0);
    grid->cells[place] = 1 + randomBelow(2);
}

static struct grid start(const char *populate) {
    struct grid grid = {{0}};
    if (populate == NULL) {
        spawn(&grid);
        spawn(&grid);
    } else {
        for (int i = 0; i < 16; i++) grid.cells[i] = strchr(DIGITS, populate[i]) - DIGITS;
    }
    return grid;
}

static struct grid slide(struct grid from, int key) {
    struct grid to = {{0}};
    int step = key == 'a' ? 1 : key == 'd' ? -1 : key == 'w' ? 4 : -4;
    for (int line = 0; line < 4; line++) {
        int wall = key == 'a' ? line * 4 : key == 'd' ? line * 4 + 3 : key == 'w' ? line : line + 12;
        int next = wall;
        int mergeable = 0;
        for (int i = 0; i < 4; i++) {
            int tile = from.cells[wall + i * step];
            if (tile == 0) continue;
            if (tile == mergeable) {
                to.cells[next - step]++;
                mergeable = 0;
            } else {
                to.cells[next] = mergeable = tile;
                next += step;
            }
        }
    }
    return to;
}

static int ended(const struct grid *grid) {
    int stuck = 1;
    for (int i = 0; i < 16; i++) {
        int tile = grid->cells[i];
        if (tile == 11) return 1;
        if (tile == 0 || (i % 4 < 3 && tile == grid->cells[i + 1]) || (i < 12 && tile == grid->cells[i + 4])) stuck = 0;
    }
    return stuck;
}

int main(int argc, char *argv[]) {
    const char *populate = argc > 1 ? argv[1] : NULL;
    if (populate != NULL && (strlen(populate) != 16 || strspn(populate, DIGITS) != 16)) {
        puts("Please enter a valid populate string");
        return 1;
    }
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    randomState = (now.tv_sec * UINT64_C(1000000000) + now.tv_nsec) ^ (uint64_t)getpid() << 40;

    struct grid grid = start(populate);
    struct grid *past = NULL;
    size_t depth = 0;
    int quitting = 0;
    for (;;) {
        for (int i = 0; i < 16; i++) putchar(DIGITS[grid.cells[i]]);
        putchar('\n');
        fflush(stdout);
        if (quitting || ended(&grid)) break;

        int key = getchar();
        int answer = key == 'q' || key == 'r' ? getchar() : 0;
        if (key == EOF || answer == EOF) break;
        if (key == 'w' || key == 'a' || key == 's' || key == 'd') {
            struct grid after = slide(grid, key);
            if (memcmp(&after, &grid, sizeof grid) == 0) continue;
            past = realloc(past, (depth + 1) * sizeof *past);
            past[depth++] = grid;
            grid = after;
            spawn(&grid);
        } else if (key == 'u' && depth > 0) {
            grid = past[--depth];
        } else if (key == 'r' && answer == 'y') {
            grid = start(populate);
            depth = 0;
        } else if (key == 'q' && answer == 'y') {
            quitting = 1;
        }
    }
    free(past);
    return 0;
}
