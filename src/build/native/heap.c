// Built with -DSANITIZED, it listens to a sanitizer's allocator. Otherwise it stands in front of glibc's, and fills
// new and freed memory with rubbish as a sanitizer does, so that its use shows. With GRADE_FORGIVE set, it instead hands out
// memory that is zeroed, padded and never used again.
#include "heap.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { REPORT_FILE_FROM = 200, LEAST_PADDING = 256, PADDING_PER_BYTE = 256, MOST_PADDING = 1 << 18 };

// A copy of standard error, as the program may redirect or close its own.
static int reportFile = -1;
static int keepsLedger;
static pid_t owner;

#ifdef SANITIZED

static void allocated(const volatile void *start, size_t size) { enterBlock((void *)start, size, NULL); }
static void freed(const volatile void *start) { strikeBlock((void *)start); }

// An error must not take the frames before it with it.
static void flushOutput(void) { fflush_unlocked(stdout); }

static int listen(void) {
    void (*reportTo)(long) = dlsym(RTLD_DEFAULT, "__sanitizer_set_report_fd");
    int (*hook)(void *, void *) = dlsym(RTLD_DEFAULT, "__sanitizer_install_malloc_and_free_hooks");
    void (*atDeath)(void (*)(void)) = dlsym(RTLD_DEFAULT, "__sanitizer_set_death_callback");
    if (reportTo != NULL) reportTo(reportFile);
    if (atDeath != NULL) atDeath(flushOutput);
    return hook != NULL && openLedger() && hook(allocated, freed);
}

#else

extern void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
extern void __libc_free(void *);

static int forgives, sparesFreed;
static unsigned char *heapStart = (unsigned char *)-1;

static void *entered(void *start, size_t size, void *caller) {
    if (keepsLedger && start != NULL) enterBlock(start, size, caller);
    return start;
}

static void *padded(size_t size) {
    size_t padding = size < MOST_PADDING / PADDING_PER_BYTE ? size * PADDING_PER_BYTE : MOST_PADDING;
    return size > (size_t)-1 / 2 ? NULL : __libc_calloc(1, size + LEAST_PADDING + padding);
}

// A loop that takes one row too many from a table finds an empty one.
static void *fenced(size_t size) {
    static _Alignas(256) char nothing[1024];
    char *start = padded(size);
    if (start != NULL && size % sizeof start == 0) *(char **)(start + size) = nothing;
    return start;
}

enum { RUBBISH = 0xbe, FREED = 0xdd, MOST_FILLED = 4096, MOST_HELD = 16 << 20 };

static void *filled(size_t size) {
    void *start = __libc_malloc(size);
    return start == NULL ? NULL : memset(start, RUBBISH, size < MOST_FILLED ? size : MOST_FILLED);
}

// A block that is used again at once can look just like the one that was freed. What is no block of the heap is left to
// glibc, which says what is wrong with it.
static int holdsBack(unsigned char *start) {
    static size_t held;
    if (held > MOST_HELD || start < heapStart || start >= (unsigned char *)sbrk(0) || (size_t)start % 16 != 0) return 0;
    size_t size = ((size_t *)start)[-1] & ~(size_t)7;
    if (size < 32 || size > (size_t)((unsigned char *)sbrk(0) - start)) return 0;
    size -= sizeof size;
    if (start[0] == FREED && memcmp(start, start + 1, size - 1) == 0) {
        dprintf(STDERR_FILENO, "free(): double free detected\n");
        abort();
    }
    if (!sparesFreed) memset(start, FREED, size);
    held += size;
    return 1;
}

void *malloc(size_t size) {
    return entered(forgives ? fenced(size) : filled(size), size, __builtin_return_address(0));
}

void *calloc(size_t count, size_t size) {
    void *start = forgives ? padded(count * size) : __libc_calloc(count, size);
    return entered(start, count * size, __builtin_return_address(0));
}

void free(void *start) {
    if (keepsLedger) strikeBlock(start);
    if (!forgives && start != NULL && !holdsBack(start)) __libc_free(start);
}

void *realloc(void *old, size_t size) {
    if (keepsLedger) strikeBlock(old);
    void *start = forgives ? padded(size) : __libc_realloc(old, size);
    if (forgives && old != NULL && start != NULL) {
        size_t had = malloc_usable_size(old), has = malloc_usable_size(start);
        memcpy(start, old, had < has ? had : has);
    }
    return entered(start, size, __builtin_return_address(0));
}

static int listen(void) {
    forgives = getenv("GRADE_FORGIVE") != NULL;
    // As at a terminal. A crash or a hang would take buffered output with it, and so hide the step at which it came.
    setvbuf(stdout, NULL, _IOLBF, 0);
    sparesFreed = getenv("GRADE_SPARE_FREED") != NULL;
    heapStart = sbrk(0);
    if (getenv("GRADE_LEDGER") == NULL) return 0;
    // A program that brings its own allocator never calls this one.
    Dl_info first, ours;
    int isHeard = dladdr(dlsym(RTLD_DEFAULT, "malloc"), &first) && dladdr(&forgives, &ours);
    return isHeard && first.dli_fbase == ours.dli_fbase && openLedger();
}

#endif

// A program that crashes may only lack a file that it writes itself later on.
FILE *fopen(const char *name, const char *mode) {
    FILE *(*next)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    FILE *file = next(name, mode);
    if (file == NULL && errno == ENOENT) {
        dprintf(reportFile, "\ngrade-missing %.100s\n", name);
        errno = ENOENT;
    }
    return file;
}

__attribute__((constructor)) static void begin(void) {
    unsetenv("LD_PRELOAD");
    owner = getpid();
    reportFile = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, REPORT_FILE_FROM);
    if (getenv("GRADE_LEDGER") != NULL) dprintf(reportFile, "\ngrade-ledger loaded\n");
    keepsLedger = listen();
    watchPrinting(reportFile);
}

__attribute__((destructor)) static void end(void) {
    if (getpid() == owner) reportLastPrint();
    if (!keepsLedger || getpid() != owner) return;
    keepsLedger = 0;
    reportLedger(reportFile);
}

// Leaving without the exit handlers is no way round the check.
void _exit(int status) {
    end();
    for (;;) syscall(SYS_exit_group, status);
}

void _Exit(int status) { _exit(status); }
