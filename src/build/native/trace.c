// Counts how often a traced build reaches each site. GRADE_TRACE holds "MUTATION MOST_STEPS SITES". A run that takes more
// steps ends as if its time were up, which makes an endless loop cheap. With SITES above 0, the counts are reported.
#include "grade-trace.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXACT_BELOW = 40, FIRST_CHARACTER = '!' };

typedef struct {
    int last;
    unsigned counts[];
} Trace;

int gradeMutation;
static long stepsLeft = -1;
static Trace *trace;

static void count(int site, int outcome) {
    if (trace != NULL) {
        trace->counts[2 * site + outcome]++;
        trace->last = site;
    }
    if (stepsLeft-- != 0) return;
    fflush(stdout);
    raise(SIGXCPU);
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

// One character for each count: a small one as it is, and a large one by its number of bits.
static void report(int sites) {
    char *text = calloc(2 * (size_t)sites + 1, 1);
    for (int at = 0; text != NULL && at < 2 * sites; at++) {
        unsigned amount = trace->counts[at];
        text[at] = (char)(FIRST_CHARACTER + (amount < EXACT_BELOW ? amount : EXACT_BELOW + 26u - __builtin_clz(amount)));
    }
    fprintf(stderr, "\ngrade-trace %d %s\n", trace->last, text);
}

// The program runs in a child, so that its counts outlive any way in which it ends.
__attribute__((constructor)) static void begin(void) {
    int sites = 0, status;
    const char *wanted = getenv("GRADE_TRACE");
    if (wanted == NULL || sscanf(wanted, "%d %ld %d", &gradeMutation, &stepsLeft, &sites) != 3 || sites == 0) return;
    size_t bytes = sizeof *trace + 2 * (size_t)sites * sizeof *trace->counts;
    trace = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (trace == MAP_FAILED) abort();
    pid_t child = fork();
    if (child == 0) return;
    if (child < 0 || waitpid(child, &status, 0) != child) abort();
    report(sites);
    if (WIFSIGNALED(status)) raise(WTERMSIG(status));
    _exit(WEXITSTATUS(status));
}
