// Reads batches of jobs from standard input, and writes what happened to standard output. lane.ts is the other end.
//
//   batch:       JOBS \n, then each job
//   job:         INVOCATIONS \n, then each invocation
//   invocation:  ARGS VARIABLES TEXT_BYTES INPUT_BYTES FILES_BYTES CPU_MS WALL_MS OUTPUT_BYTES STACK_BYTES KEEPS_WRITES \n,
//                then the NUL-ended strings, the input, and the files as files.c packs them. STACK_BYTES is 0 for the usual
//
// Once a job proves slow, the rest of its batch is dropped, and the grader gives those jobs to another sandbox.
#include "supervisor.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

_Noreturn void fail(const char *what) {
    perror(what);
    exit(2);
}

static long readNumber(void) {
    long number;
    if (scanf("%ld", &number) != 1) exit(0);
    getchar();
    return number;
}

static char *splitStrings(char **list, long count, char *text) {
    for (long i = 0; i < count; i++, text += strlen(text) + 1) list[i] = text;
    return text;
}

static int serveInvocation(const Settings *settings, int childSignals, int dropped) {
    Invocation invocation;
    long args = readNumber(), variables = readNumber(), textBytes = readNumber();
    invocation.inputLength = readNumber();
    invocation.filesLength = readNumber();
    invocation.cpuMs = readNumber();
    invocation.wallMs = readNumber();
    invocation.outputBytes = readNumber();
    invocation.stackBytes = readNumber();
    invocation.keepsWrites = readNumber();
    size_t bytes = (size_t)(textBytes + invocation.inputLength + invocation.filesLength);
    char *text = malloc(bytes);
    char **lists = calloc((size_t)(args + variables + 2), sizeof *lists);
    if (text == NULL || lists == NULL) fail("malloc");
    if (fread(text, 1, bytes, stdin) != bytes) exit(0);
    invocation.argv = lists;
    invocation.envp = lists + args + 1;
    invocation.input = splitStrings(invocation.envp, variables, splitStrings(invocation.argv, args, text));
    invocation.files = invocation.input + invocation.inputLength;
    int slow = !dropped && runInvocation(settings, &invocation, childSignals);
    free(text);
    free(lists);
    return slow;
}

int main(int argc, char **argv) {
    // It ends each case with kill(-1), which is safe only in a process namespace of its own.
    if (argc != 9 || getpid() != 1) {
        fputs("the supervisor runs only as process 1 of a sandbox\n", stderr);
        return 2;
    }
    // The grader passed this program's own file as descriptor 3, and no case may inherit it.
    close(3);
    Settings settings = {atol(argv[1]), atol(argv[2]), atol(argv[3]), atol(argv[4]),
                         atol(argv[5]), atol(argv[6]), atoi(argv[7])};
    confine(&settings, atol(argv[8]));

    sigset_t childEnded;
    sigemptyset(&childEnded);
    sigaddset(&childEnded, SIGCHLD);
    sigprocmask(SIG_BLOCK, &childEnded, NULL);
    int childSignals = signalfd(-1, &childEnded, SFD_CLOEXEC | SFD_NONBLOCK);
    if (childSignals < 0) fail("signalfd");

    static char replies[1 << 16];
    setvbuf(stdout, replies, _IOFBF, sizeof replies);
    puts("ready");
    for (;;) {
        fflush(stdout);
        int slow = 0;
        for (long jobs = readNumber(); jobs > 0; jobs--) {
            int dropped = slow;
            for (long left = readNumber(); left > 0; left--) slow |= serveInvocation(&settings, childSignals, dropped);
            if (!dropped && !settings.keepsFolder && !emptyFolder()) {
                puts("spoiled");
                return 0;
            }
        }
        puts("done");
    }
}
