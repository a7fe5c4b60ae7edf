// Runs one invocation to its end or to a limit, and reports it as:
//
//   result ENDING VALUE CPU_MS WALL_MS STDOUT_BYTES STDERR_BYTES FILES_BYTES \n, then the bytes
//
// Before that it may say "slow" (it has taken a while) and "asleep" (another case could use the processor).
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// A program that is starved of the processor, or is slow but still printing, is given this many times its limit by the clock.
enum { BRIEF_MS = 8, TICK_MS = 10, SLOW_MS = 20, STARVED_FACTOR = 10 };
enum { CHUNK_BYTES = 8192 };

// Keeps the first `head` bytes of a stream and its last `tail`.
typedef struct {
    int pipe;
    char *bytes;
    long head, tail, kept, total, limit;
} Capture;

// What is still to be written to the program's standard input.
typedef struct {
    int pipe;
    const char *bytes;
    long left;
} Feed;

typedef struct {
    Feed input;
    pid_t child;
    int status, ended, slow, saidAsleep;
    long reapedCpuMs, cpuMs, asleepMs, peakBytes;
    // Its time when it last printed.
    long printedAtMs;
    // The wait before the next tick.
    long tickMs;
    const char *limit;
} Run;

static long nowMs(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static Capture newCapture(int pipe, long head, long tail, long limit) {
    Capture capture = {pipe, malloc((size_t)(head + tail)), head, tail, 0, 0, limit};
    if (capture.bytes == NULL) fail("malloc");
    return capture;
}

static void readInto(Capture *capture) {
    char chunk[CHUNK_BYTES];
    long length = read(capture->pipe, chunk, sizeof chunk);
    if (length <= 0) {
        close(capture->pipe);
        capture->pipe = -1;
        return;
    }
    capture->total += length;
    long excess = capture->kept + length - capture->head - capture->tail;
    if (excess > 0 && capture->tail >= (long)sizeof chunk) {
        char *tail = capture->bytes + capture->head;
        capture->kept -= excess;
        memmove(tail, tail + excess, (size_t)(capture->kept - capture->head));
    } else if (excess > 0) {
        length -= excess;
    }
    memcpy(capture->bytes + capture->kept, chunk, (size_t)length);
    capture->kept += length;
}

// Process 1 gets no SIGPIPE, so a program that closes its input only makes the write fail.
static void feed(Feed *input) {
    long written = write(input->pipe, input->bytes, (size_t)input->left);
    if (written < 0 && errno == EAGAIN) return;
    input->bytes += written;
    input->left -= written;
    if (written >= 0 && input->left > 0) return;
    close(input->pipe);
    input->pipe = -1;
}

// Returns how many processes it reaped.
static long reap(Run *run, int options) {
    long count = 0;
    int status;
    struct rusage usage;
    for (pid_t pid; (pid = wait4(-1, &status, options | __WALL, &usage)) > 0; count++) {
        run->reapedCpuMs += (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                            (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
        if (usage.ru_maxrss * 1024 > run->peakBytes) run->peakBytes = usage.ru_maxrss * 1024;
        if (pid != run->child) continue;
        run->status = status;
        run->ended = 1;
    }
    return count;
}

static void say(const char *word) {
    puts(word);
    fflush(stdout);
}

// /proc counts in hundredths of a second, which is as long as the shortest limit.
static long cpuMsOf(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) return 0;
    return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

// Time spent queueing for a processor is not counted, so a busy machine cannot change a mark.
static void tick(Run *run, const Settings *settings, const Invocation *invocation, long elapsedMs) {
    Usage usage = measureProcesses();
    long ownCpuMs = cpuMsOf(run->child);
    run->cpuMs = run->reapedCpuMs + (ownCpuMs > usage.cpuMs ? ownCpuMs : usage.cpuMs);
    if (!usage.runnable) run->asleepMs += run->tickMs;
    if (usage.processes > settings->processes) run->limit = "processes";
    else if (usage.residentBytes > settings->memoryBytes) run->limit = "memory";
    else if (folderIsOverLimit(settings)) run->limit = "files";
    else if (run->cpuMs > invocation->cpuMs) run->limit = "cpu";
    else if (run->cpuMs + run->asleepMs - run->printedAtMs > invocation->wallMs) run->limit = "wall";
    else if (elapsedMs > invocation->wallMs * STARVED_FACTOR) run->limit = "wall";

    if (!run->slow && elapsedMs >= SLOW_MS) {
        run->slow = 1;
        say("slow");
    }
    if (run->slow && !run->saidAsleep && run->asleepMs * 2 >= elapsedMs) {
        run->saidAsleep = 1;
        say("asleep");
    }
}

static void watch(Run *run, const Settings *settings, const Invocation *invocation, Capture *streams, int signals) {
    long started = nowMs(), nextTick = started + TICK_MS;
    // Most runs are over in a moment, and the pipes hold their output. Waking for each line would cost more than they do.
    poll(&(struct pollfd){signals, POLLIN, 0}, 1, BRIEF_MS);
    while (!run->ended && run->limit == NULL) {
        struct pollfd watched[] = {{streams[0].pipe, POLLIN, 0}, {streams[1].pipe, POLLIN, 0}, {signals, POLLIN, 0},
                                   {STDIN_FILENO, 0, 0}, {run->input.pipe, POLLOUT, 0}};
        long wait = nextTick - nowMs();
        poll(watched, 5, wait > 0 ? (int)wait : 0);
        // The grader has gone. When process 1 exits, the kernel kills all the rest.
        if (watched[3].revents != 0) exit(0);
        if (watched[4].revents != 0) feed(&run->input);
        if (watched[0].revents & POLLIN) run->printedAtMs = run->cpuMs + run->asleepMs;
        long errorBytes = streams[1].total;
        for (int i = 0; i < 2; i++) {
            if (watched[i].revents != 0) readInto(&streams[i]);
            if (streams[i].total > streams[i].limit) run->limit = "output";
        }
        // Standard error is unbuffered, so a loop that prints to it would wake this process for every line.
        long justRead = streams[1].total - errorBytes;
        if (errorBytes > CHUNK_BYTES && justRead > 0 && justRead < CHUNK_BYTES) poll(&watched[2], 1, 1);
        struct signalfd_siginfo info;
        if (watched[2].revents != 0 && read(signals, &info, sizeof info) > 0) reap(run, WNOHANG);
        long now = nowMs();
        if (run->ended || run->limit != NULL || now < nextTick) continue;
        tick(run, settings, invocation, now - started);
        long cpuLeft = invocation->cpuMs - run->cpuMs + 1;
        run->tickMs = cpuLeft < TICK_MS ? cpuLeft : TICK_MS;
        nextTick = now + run->tickMs;
    }
}

// Returns why the program could not be started, or 0. This is posix_spawn without its 128 calls to reset signals.
static int start(Run *run, const Invocation *invocation, const int *ends) {
    volatile int error = 0;
    sigset_t none;
    sigemptyset(&none);
    pid_t child = vfork();
    if (child == 0) {
        for (int i = 0; i < 3; i++) dup2(ends[i], i);
        sigprocmask(SIG_SETMASK, &none, NULL);
        // In a group of its own, a program that signals its group reaches nothing else.
        setpgid(0, 0);
        rlim_t stack = (rlim_t)invocation->stackBytes;
        if (stack > 0) setrlimit(RLIMIT_STACK, &(struct rlimit){stack, stack});
        execve(invocation->argv[0], invocation->argv, invocation->envp);
        error = errno;
        _exit(127);
    }
    if (child < 0) fail("vfork");
    run->child = child;
    for (int i = 0; i < 3; i++) close(ends[i]);
    return error;
}

// A run may pass a limit and end between two ticks.
static const char *limitPassed(const Run *run, const Settings *settings, const Capture *streams, long leftBehind) {
    if (run->limit != NULL) return run->limit;
    if (streams[0].total > streams[0].limit) return "output";
    if (leftBehind >= settings->processes) return "processes";
    if (run->peakBytes > settings->memoryBytes) return "memory";
    if (folderIsOverLimit(settings) || (WIFSIGNALED(run->status) && WTERMSIG(run->status) == SIGXFSZ)) return "files";
    return NULL;
}

int runInvocation(const Settings *settings, const Invocation *invocation, int childSignals) {
    int in[2], out[2], err[2];
    if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0 || pipe2(err, O_CLOEXEC) != 0) fail("pipe");
    fcntl(in[1], F_SETFL, O_NONBLOCK);
    Run run = {.input = {in[1], invocation->input, invocation->inputLength}, .tickMs = TICK_MS};
    feed(&run.input);
    unpackFiles(invocation->files, invocation->filesLength);
    Capture streams[] = {newCapture(out[0], invocation->outputBytes, 0, invocation->outputBytes),
                         newCapture(err[0], settings->stderrHead, settings->stderrTail, settings->stderrLimit)};

    int startError = start(&run, invocation, (int[]){in[0], out[1], err[1]});
    if (startError == 0) watch(&run, settings, invocation, streams, childSignals);
    if (run.input.pipe >= 0) close(run.input.pipe);
    kill(-1, SIGKILL);
    long leftBehind = reap(&run, 0);
    for (int i = 0; i < 2; i++) {
        while (streams[i].pipe >= 0) readInto(&streams[i]);
    }

    const char *limit = limitPassed(&run, settings, streams, leftBehind);
    size_t filesLength = 0;
    char *files = invocation->keepsWrites && limit == NULL ? packFolder(settings->fileBytes, &filesLength) : NULL;
    if (startError != 0) printf("result unstarted %d", startError);
    else if (limit != NULL) printf("result limit %s", limit);
    else if (WIFSIGNALED(run.status)) printf("result signal %d", WTERMSIG(run.status));
    else printf("result exit %d", WEXITSTATUS(run.status));
    printf(" %ld %ld", run.reapedCpuMs, run.reapedCpuMs + run.asleepMs);
    printf(" %ld %ld %zu\n", streams[0].kept, streams[1].kept, filesLength);
    for (int i = 0; i < 2; i++) {
        fwrite(streams[i].bytes, 1, (size_t)streams[i].kept, stdout);
        free(streams[i].bytes);
    }
    if (files != NULL) fwrite(files, 1, filesLength, stdout);
    free(files);
    return run.slow;
}
