// Preloaded into a program of any language, this gives it its input a line at a time, as a terminal does. Each time that
// the program asks for more, a mark goes into its output. The C library's own reads cannot be replaced by name, so
// the kernel is asked to stop every read of descriptor 0 with a signal.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARGUMENT(context, number) (context)->uc_mcontext.gregs[(number) == 1 ? REG_RSI : REG_RDX]
#define RESULT(context) (context)->uc_mcontext.gregs[REG_RAX]
#elif defined(__aarch64__)
#define ARGUMENT(context, number) (context)->uc_mcontext.regs[number]
#define RESULT(context) (context)->uc_mcontext.regs[0]
#endif

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define JUMP_IF(value, whenEqual, otherwise) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, whenEqual, otherwise)

// Copies of the first process's input and output, which its children inherit.
enum { FIRST_INPUT = 230, FIRST_OUTPUT = 231 };

static const char MARK[] = "\0read", MARK_INSIDE_LINE[] = "\0more";
static int isInsideLine;

static long readSome(char *into, size_t most) {
    long got = readv(STDIN_FILENO, &(struct iovec){into, most}, 1);
    return got < 0 ? -errno : got;
}

static long readLine(char *into, size_t most) {
    struct stat now, first;
    if (fstat(STDIN_FILENO, &now) != 0 || fstat(FIRST_INPUT, &first) != 0 || now.st_ino != first.st_ino)
        return readSome(into, most);
    // C's own functions ask again until they have enough. They get a word at a time, as each scanf may have its own prompt.
    char stop = into == stdin->_IO_buf_base ? ' ' : '\n';
    size_t length = 0;
    while (length < most && readSome(into + length, 1) == 1) {
        char last = into[length++];
        if (last == '\n' || last == stop) break;
    }
    fflush(stdout);
    syscall(SYS_write, FIRST_OUTPUT, isInsideLine && length > 0 ? MARK_INSIDE_LINE : MARK, sizeof MARK);
    isInsideLine = length > 0 && into[length - 1] != '\n';
    return (long)length;
}

static void answer(int signal, siginfo_t *info, void *stopped) {
    (void)signal;
    ucontext_t *context = stopped;
    int ownError = errno;
    if (info->si_syscall == SYS_read) {
        RESULT(context) = readLine((char *)ARGUMENT(context, 1), (size_t)ARGUMENT(context, 2));
    } else {
        // Java goes on reading for as long as it is told that more is waiting.
        *(int *)ARGUMENT(context, 2) = 0;
        RESULT(context) = 0;
    }
    errno = ownError;
}

__attribute__((constructor)) static void begin(void) {
    sigaction(SIGSYS, &(struct sigaction){.sa_sigaction = answer, .sa_flags = SA_SIGINFO}, NULL);
    if (fcntl(FIRST_OUTPUT, F_GETFD) >= 0) return;
    struct sock_filter rules[] = {
        LOAD(args[0]),
        JUMP_IF(STDIN_FILENO, 0, 6),
        LOAD(nr),
        JUMP_IF(SYS_read, 3, 0),
        JUMP_IF(SYS_ioctl, 0, 3),
        LOAD(args[1]),
        JUMP_IF(FIONREAD, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (dup2(STDIN_FILENO, FIRST_INPUT) < 0 || dup2(STDOUT_FILENO, FIRST_OUTPUT) < 0) return;
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) return;
    // The first mark only says that this is at work.
    syscall(SYS_write, FIRST_OUTPUT, MARK, sizeof MARK);
}
