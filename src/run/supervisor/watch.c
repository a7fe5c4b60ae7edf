// Looks at what a case is using: its processes, through /proc, and its folder.
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MOST_FILES = 1000, DEEPEST_FOLDER = 64 };

typedef struct {
    char state;
    long ticks, residentPages;
} Status;

static int readStatus(const char *folder, const char *id, Status *status) {
    char path[600], text[1024];
    snprintf(path, sizeof path, "%s/%s/stat", folder, id);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    if (length <= 0) return 0;
    text[length] = '\0';
    // The name in brackets is the program's to choose, so read on from the last bracket.
    const char *fields = strrchr(text, ')');
    long user, system, childUser, childSystem;
    const char *format = ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld %ld %ld %*s %*s %*s %*s %*s %*s %ld";
    if (fields == NULL) return 0;
    if (sscanf(fields, format, &status->state, &user, &system, &childUser, &childSystem, &status->residentPages) != 6) {
        return 0;
    }
    status->ticks = user + system + childUser + childSystem;
    return 1;
}

// Asks every thread: the main one may be asleep, or even gone, while others work.
static void addThreads(const char *process, Usage *usage) {
    char folder[300];
    snprintf(folder, sizeof folder, "/proc/%s/task", process);
    DIR *threads = opendir(folder);
    if (threads == NULL) return;
    long pages = 0;
    Status status;
    for (struct dirent *entry; (entry = readdir(threads)) != NULL;) {
        if (entry->d_name[0] == '.' || !readStatus(folder, entry->d_name, &status)) continue;
        usage->runnable |= status.state == 'R' || status.state == 'D';
        if (status.residentPages > pages) pages = status.residentPages;
    }
    closedir(threads);
    usage->residentBytes += pages * sysconf(_SC_PAGESIZE);
}

Usage measureProcesses(void) {
    Usage usage = {0};
    DIR *processes = opendir("/proc");
    if (processes == NULL) fail("/proc");
    Status status;
    for (struct dirent *entry; (entry = readdir(processes)) != NULL;) {
        if (atol(entry->d_name) <= 1 || !readStatus("/proc", entry->d_name, &status)) continue;
        usage.processes++;
        usage.cpuMs += status.ticks * 1000 / sysconf(_SC_CLK_TCK);
        addThreads(entry->d_name, &usage);
    }
    closedir(processes);
    return usage;
}

int folderIsOverLimit(const Settings *settings) {
    struct statvfs disk;
    if (settings->keepsFolder || statvfs(".", &disk) != 0) return 0;
    return (long)((disk.f_blocks - disk.f_bfree) * disk.f_frsize) > settings->fileBytes ||
           disk.f_files - disk.f_ffree > MOST_FILES;
}

static int emptyAt(int parent, const char *name, int depth) {
    if (depth > 0) fchmodat(parent, name, 0700, 0);
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *entries = folder < 0 ? NULL : fdopendir(folder);
    if (entries == NULL) return 0;
    int emptied = depth < DEEPEST_FOLDER;
    for (struct dirent *entry; emptied && (entry = readdir(entries)) != NULL;) {
        const char *inner = entry->d_name;
        if (strcmp(inner, ".") == 0 || strcmp(inner, "..") == 0 || unlinkat(folder, inner, 0) == 0) continue;
        emptied = emptyAt(folder, inner, depth + 1) && unlinkat(folder, inner, AT_REMOVEDIR) == 0;
    }
    closedir(entries);
    return emptied;
}

// Returns 0 when the folder cannot be made as new. The grader then starts another sandbox.
int emptyFolder(void) { return access(".", R_OK | W_OK | X_OK) == 0 && emptyAt(AT_FDCWD, ".", 0); }
