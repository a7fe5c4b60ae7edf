// The supervisor is process 1 of a sandbox. It runs one case at a time, and knows nothing of games or expected output.
#define _GNU_SOURCE
#include <stddef.h>

typedef struct {
    long memoryBytes, fileBytes, processes;
    long stderrHead, stderrTail, stderrLimit;
    // A build works in a folder that it shares with the grader, so that folder is neither measured nor emptied.
    int keepsFolder;
} Settings;

typedef struct {
    char **argv, **envp, *input, *files;
    long inputLength, filesLength, cpuMs, wallMs, outputBytes, stackBytes, keepsWrites;
} Invocation;

typedef struct {
    long cpuMs, residentBytes, processes;
    int runnable;
} Usage;

// confine.c
void confine(const Settings *settings, long user);

// watch.c
Usage measureProcesses(void);
int folderIsOverLimit(const Settings *settings);
int emptyFolder(void);

// files.c
void unpackFiles(const char *packed, long length);
// The caller frees the result. Files that do not fit in `mostBytes` are left out.
char *packFolder(long mostBytes, size_t *length);

// run.c. Returns whether the run was slow, in which case the grader has been told so.
int runInvocation(const Settings *settings, const Invocation *invocation, int childSignals);

// main.c
_Noreturn void fail(const char *what);
