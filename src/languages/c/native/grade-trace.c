// Follows a traced build as it runs. It reads GRADE_MUTANT and reports as source/mutate/placer.ts describes, except that
// a run with too many steps ends as if its time were up, and the last point before a crash is marked 3.
#define _GNU_SOURCE
#include "grade-trace.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_POINTS = 12000, MOST_MUTATIONS = 1 << 20, MICROSECONDS_PER_STEP = 25 };

typedef struct {
    int last;
    long steps;
    // Two for each site: false, and true.
    char marks[MOST_POINTS];
} Trace;

char gradeChosen[MOST_MUTATIONS];
static long mostSteps = __LONG_MAX__;
static Trace unreported, *trace = &unreported;

static int takeSteps(long amount) {
    trace->steps += amount;
    if (trace->steps <= mostSteps) return 0;
    fflush(stdout);
    return raise(SIGXCPU);
}

// Waiting costs steps and no time, so that no outcome depends on the clock.
__attribute__((weak)) int usleep(useconds_t microseconds) { return takeSteps(microseconds / MICROSECONDS_PER_STEP); }
__attribute__((weak)) unsigned sleep(unsigned seconds) { return takeSteps(1000000L * seconds / MICROSECONDS_PER_STEP); }

static void reach(int site, int outcome) {
    trace->last = 2 * site + outcome;
    trace->marks[trace->last] = trace->steps > mostSteps / 2 ? 2 : 1;
    takeSteps(1);
}

void gradeCount(int site) { reach(site, 1); }

int gradeTest(int site, int mutation, int outcome) {
    if (gradeChosen[mutation]) outcome = 0;
    if (gradeChosen[mutation + 1]) outcome = 1;
    if (gradeChosen[mutation + 2]) outcome = !outcome;
    reach(site, outcome);
    return outcome;
}

int gradeNumber(int mutation, int others, int value, ...) {
    va_list rest;
    va_start(rest, value);
    for (int at = 0; at < others; at++) {
        int other = va_arg(rest, int);
        if (gradeChosen[mutation + 2 + at]) value = other;
    }
    va_end(rest);
    return value + gradeChosen[mutation] - gradeChosen[mutation + 1];
}

void gradeScanned(int site, int wanted, int got) {
    if (got >= 0 && got < wanted) trace->marks[2 * site] = 1;
}

int gradeEqualTexts(long one, long other) { return one == other || (one && other && strcmp((char *)one, (char *)other) == 0); }

int gradeHoldsZeros(const void *place, unsigned long size) {
    while (size > 0 && ((const char *)place)[size - 1] == 0) size--;
    return size == 0;
}

void gradeCopyText(char **text) {
    if (text != NULL && *text != NULL) *text = strdup(*text);
}

void gradeFreeAt(void *place, unsigned long size) {
    if (size == sizeof place) free(*(void **)place);
}

static void report(int hasCrashed) {
    if (hasCrashed) trace->marks[trace->last] = 3;
    int used = MOST_POINTS;
    while (used > 0 && trace->marks[used - 1] == 0) used--;
    for (int point = 0; point < used; point++) trace->marks[point] += '0';
    fprintf(stderr, "\ngrade-reached %ld %.*s\n", trace->steps, used, trace->marks);
}

__attribute__((constructor(101))) static void begin(void) {
    char *setting = getenv("GRADE_MUTANT");
    if (setting == NULL) return;
    long limit = strtol(setting, &setting, 10);
    if (limit > 0) mostSteps = limit;
    while (*setting == ' ') gradeChosen[strtol(setting, &setting, 10)] = 1;
    if (!gradeChosen[0]) return;
    // The program runs in a child, so that its marks outlive any way in which it ends.
    trace = mmap(NULL, sizeof *trace, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (trace == MAP_FAILED) abort();
    int status;
    pid_t child = fork();
    if (child == 0) return;
    if (child < 0 || waitpid(child, &status, 0) != child) abort();
    report(WIFSIGNALED(status) && WTERMSIG(status) != SIGXCPU);
    if (WIFSIGNALED(status)) raise(WTERMSIG(status));
    _exit(WEXITSTATUS(status));
}
