// The lenient allocator of a second build, and the trail of the functions that it is in. Each setting is a list of
// words with a space on both sides of each.
#include "grade-seams.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#undef calloc

enum { TRAIL_FILE_FROM = 220, DEEPEST = 64, LEAST_PADDING = 256, PADDING_PER_BYTE = 256, MOST_PADDING = 1 << 18 };

static const char *trail[DEEPEST];
static int depth, trailFile;

static int lists(const char *setting, const char *word) {
    const char *list = getenv(setting);
    char spaced[128];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return list != NULL && strstr(list, spaced) != NULL;
}

void *gradeAllocate(void *old, size_t size, int zeroed, int line) {
    char here[32];
    snprintf(here, sizeof here, "size:%d", line);
    size_t asked = size;
    if (lists("GRADE_FORGIVE", "size") || lists("GRADE_FORGIVE", here)) {
        size += LEAST_PADDING + (size < MOST_PADDING / PADDING_PER_BYTE ? size * PADDING_PER_BYTE : MOST_PADDING);
        zeroed = 1;
    }
    int keeps = lists("GRADE_FORGIVE", "frees");
    if (!zeroed && !keeps) return realloc(old, size);
    char *start = calloc(1, size);
    // A loop that takes one row too many from a table finds an empty one.
    static _Alignas(16) char nothing[1024];
    if (keeps && start != NULL && old == NULL && asked % sizeof start == 0) *(char **)(start + asked) = nothing;
    if (old != NULL && start != NULL) {
        memcpy(start, old, malloc_usable_size(old) < size ? malloc_usable_size(old) : size);
        gradeFree(old);
    }
    return start;
}

void gradeFree(void *start) {
    if (!lists("GRADE_FORGIVE", "frees")) free(start);
}

int gradeStandsIn(const char *function) { return lists("GRADE_STAND_INS", function); }

int gradeWatches(void) { return getenv("GRADE_WATCH") != NULL; }

static void tell(void) {
    if (!gradeWatches() || depth < 1 || depth > DEEPEST) return;
    // A copy of standard error, as the program may redirect its own.
    if (trailFile == 0) trailFile = fcntl(STDERR_FILENO, F_DUPFD, TRAIL_FILE_FROM);
    dprintf(trailFile, "\ngrade-inside %s\n", trail[depth - 1]);
}

void gradeEnter(const char *function) {
    if (depth++ < DEEPEST) trail[depth - 1] = function;
    tell();
}

void gradeLeave(void) {
    depth--;
    tell();
}

void gradeStopAtHarm(const char *text) {
    if (text != NULL) {
        dprintf(trailFile, "\ngrade-spoilt x");
        for (int at = 0; at < 16 && text[at] != '\0'; at++) dprintf(trailFile, "%02x", (unsigned char)text[at]);
        dprintf(trailFile, "\n");
    }
    abort();
}
