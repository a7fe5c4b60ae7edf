// Files travel in both directions packed one after another: the path, a NUL, the length, a NUL, and the bytes.
// An x after the length marks one that can be run.
#include "supervisor.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 16 };

static FILE *pack;
static long room;

static void makeParents(const char *path) {
    char *parent = strdup(path);
    if (parent == NULL) fail("strdup");
    for (char *slash = strchr(parent, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(parent, 0777);
        *slash = '/';
    }
    free(parent);
}

void unpackFiles(const char *packed, long length) {
    for (const char *path = packed; path < packed + length;) {
        const char *number = path + strlen(path) + 1, *bytes = number + strlen(number) + 1;
        size_t size = (size_t)atol(number);
        makeParents(path);
        FILE *file = fopen(path, "w");
        if (file == NULL || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) fail(path);
        if (strchr(number, 'x') != NULL) chmod(path, 0755);
        path = bytes + size;
    }
}

// Every process of the run is dead by now, so no file can change.
static int packFile(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)place;
    if (kind != FTW_F || !S_ISREG(status->st_mode) || status->st_size > room) return 0;
    FILE *file = fopen(path, "r");
    if (file == NULL) return 0;
    room -= status->st_size;
    fprintf(pack, "%s%c%ld%c", path + strlen("./"), '\0', (long)status->st_size, '\0');
    for (long left = status->st_size; left > 0; left--) putc_unlocked(getc_unlocked(file), pack);
    fclose(file);
    return 0;
}

char *packFolder(long mostBytes, size_t *length) {
    char *packed;
    pack = open_memstream(&packed, length);
    if (pack == NULL) fail("open_memstream");
    room = mostBytes;
    nftw(".", packFile, OPEN_FOLDERS, FTW_PHYS);
    fclose(pack);
    return packed;
}
