// The least that running cases can cost: spawn the program, give it its keys, read its output, wait.
//   floor PROGRAM REPEATS < CASES      where each line is a populate string (or -) and the keys, split by a tab
#define _GNU_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void runCase(char *program, char *populate, const char *keys) {
    int in[2], out[2];
    if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0 || write(in[1], keys, strlen(keys)) < 0) exit(1);
    close(in[1]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], 0);
    posix_spawn_file_actions_adddup2(&actions, out[1], 1);
    char *args[] = {program, strcmp(populate, "-") == 0 ? NULL : populate, NULL}, *none[] = {NULL}, output[4096];
    pid_t child;
    if (posix_spawn(&child, program, &actions, NULL, args, none) != 0) exit(1);
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    while (read(out[0], output, sizeof output) > 0) continue;
    close(out[0]);
    waitpid(child, NULL, 0);
}

int main(int argc, char **argv) {
    char line[8192];
    while (argc == 3 && fgets(line, sizeof line, stdin) != NULL) {
        char *keys = strchr(line, '\t');
        *keys++ = '\0';
        for (int left = atoi(argv[2]); left > 0; left--) runCase(argv[1], line, keys);
    }
    return 0;
}
