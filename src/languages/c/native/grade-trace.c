// Follows a traced build as it runs. GRADE_TRACE holds "MUTATION MOST_STEPS SITES STOP_AT".
// - A run that takes more steps ends as if its time were up, which makes an endless loop cheap.
// - With SITES above 0, it reports how often it reached each site, and how much of the heap it still held at the end.
// - With STOP_AT of 0 or more, it stops at that byte of its output, and reports its latest sites with their values.
#define _GNU_SOURCE
#include "grade-trace.h"

#include <malloc.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXACT_BELOW = 40, FIRST_CHARACTER = '!', VALUES = 4, LATEST_SITES = 120, MICROSECONDS_PER_STEP = 25 };

typedef struct {
    unsigned counts[2];
    // The step at which it last ran.
    long step;
    double values[VALUES];
} Site;

typedef struct {
    int last;
    long steps, heldBytes, printedBytes;
    Site sites[];
} Trace;

int gradeMutation;
static long stepsLeft = __LONG_MAX__, stopAt = -1;
static Trace *trace;

static int takeSteps(long amount) {
    stepsLeft -= amount;
    if (stepsLeft >= 0) return 0;
    fflush(stdout);
    return raise(SIGXCPU);
}

// Waiting costs steps and no time, so that no outcome depends on the clock.
__attribute__((weak)) int usleep(useconds_t microseconds) { return takeSteps(microseconds / MICROSECONDS_PER_STEP); }
__attribute__((weak)) unsigned sleep(unsigned seconds) { return takeSteps(1000000L * seconds / MICROSECONDS_PER_STEP); }

static void count(int site, int outcome) {
    if (trace != NULL) {
        trace->sites[site].counts[outcome]++;
        trace->sites[site].step = ++trace->steps;
        trace->last = site;
    }
    takeSteps(1);
}

void gradeCount(int site) { count(site, 1); }

int gradeTest(int site, int mutation, int outcome) {
    unsigned chosen = (unsigned)(gradeMutation - mutation);
    if (chosen < 3) outcome = chosen == 2 ? !outcome : (int)chosen;
    count(site, outcome);
    return outcome;
}

int gradeNumber(int mutation, int others, int value, ...) {
    int chosen = gradeMutation - mutation;
    if (chosen < 0 || chosen >= 2 + others) return value;
    if (chosen < 2) return chosen == 0 ? value + 1 : value - 1;
    va_list rest;
    va_start(rest, value);
    for (; chosen >= 2; chosen--) value = va_arg(rest, int);
    va_end(rest);
    return value;
}

void gradeValue(int site, int slot, double value) {
    if (trace != NULL) trace->sites[site].values[slot] = value;
}

void gradeScanned(int site, int wanted, int got) {
    if (trace != NULL && got >= 0 && got < wanted) trace->sites[site].counts[0]++;
}

int gradeEqualTexts(long one, long other) { return one == other || (one && other && strcmp((char *)one, (char *)other) == 0); }

void gradeCopyText(char **text) {
    if (text != NULL && *text != NULL) *text = strdup(*text);
}

void gradeFreeAt(void *place, unsigned long size) {
    if (size == sizeof place) free(*(void **)place);
}

static ssize_t printUpToStop(void *unused, const char *bytes, size_t amount) {
    (void)unused, (void)bytes;
    if (trace->printedBytes + (long)amount > stopAt) _exit(0);
    trace->printedBytes += (long)amount;
    return (ssize_t)amount;
}

static void weighHeap(void) {
#ifdef __GLIBC__
    trace->heldBytes = mallinfo().uordblks;
#endif
}

// A support library may end the program this way, which runs nothing that atexit was given.
void _exit(int status) {
    if (trace != NULL) weighHeap();
    for (;;) syscall(SYS_exit_group, status);
}

// One character for each count: a small one as it is, and a large one by its number of bits.
static void reportCounts(int sites) {
    char *text = calloc(2 * (size_t)sites + 1, 1);
    for (int at = 0; text != NULL && at < 2 * sites; at++) {
        unsigned amount = trace->sites[at / 2].counts[at % 2];
        text[at] = (char)(FIRST_CHARACTER + (amount < EXACT_BELOW ? amount : EXACT_BELOW + 26u - __builtin_clz(amount)));
    }
    fprintf(stderr, "\ngrade-trace %d %ld %s\n", trace->last, trace->heldBytes, text);
}

static void reportHistory(int sites) {
    fprintf(stderr, "\ngrade-history %ld", trace->printedBytes);
    for (int reported = 0; reported < LATEST_SITES; reported++) {
        Site *latest = trace->sites;
        for (int at = 1; at < sites; at++)
            if (trace->sites[at].step > latest->step) latest = trace->sites + at;
        if (latest->step == 0) break;
        fprintf(stderr, " %d", (int)(latest - trace->sites));
        for (int slot = 0; slot < VALUES; slot++) fprintf(stderr, ",%.15g", latest->values[slot]);
        latest->step = 0;
    }
    fprintf(stderr, "\n");
}

// The program runs in a child, so that its counts outlive any way in which it ends.
__attribute__((constructor(101))) static void begin(void) {
    int sites = 0, status;
    const char *wanted = getenv("GRADE_TRACE");
    if (wanted != NULL) sscanf(wanted, "%d %ld %d %ld", &gradeMutation, &stepsLeft, &sites, &stopAt);
    if (sites == 0) return;
    size_t bytes = sizeof *trace + (size_t)sites * sizeof *trace->sites;
    trace = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (trace == MAP_FAILED) abort();
    pid_t child = fork();
    if (child == 0) {
        atexit(weighHeap);
        if (stopAt < 0) return;
        stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = printUpToStop});
        setvbuf(stdout, NULL, _IONBF, 0);
        return;
    }
    if (child < 0 || waitpid(child, &status, 0) != child) abort();
    (stopAt < 0 ? reportCounts : reportHistory)(sites);
    if (WIFSIGNALED(status)) raise(WTERMSIG(status));
    _exit(WEXITSTATUS(status));
}
