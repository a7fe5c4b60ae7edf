// Lists the blocks that are on the heap, and reports what is left at the end.
#include "heap.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { BUCKETS = 1 << 17, RECORDS_AT_ONCE = 1 << 12, DEEPEST = 8 };

// Blocks that were never freed.
typedef struct {
    size_t bytes;
    int count;
    const Block *first;
} Lost;

Block *oldestBlock, *youngestBlock;
static Block *buckets[BUCKETS], *spareRecords;
static char busy, isIncomplete;
static uintptr_t imageBase, imageEnd, imageStart = UINTPTR_MAX;
static size_t (*allocationStack)(void *, void **, size_t, int *);

static Block **linkTo(const void *start) {
    Block **link = &buckets[((uintptr_t)start >> 4) * 2654435761u % BUCKETS];
    while (*link != NULL && (*link)->start != start) link = &(*link)->sameBucket;
    return link;
}

Block *blockAt(const void *start) { return *linkTo(start); }

int inImage(const void *address) { return (uintptr_t)address >= imageStart && (uintptr_t)address < imageEnd; }

// The records cannot come from the heap that they describe.
static Block *newRecord(void) {
    static Block *unused;
    static int left;
    if (spareRecords != NULL) {
        Block *record = spareRecords;
        spareRecords = record->sameBucket;
        return record;
    }
    if (left == 0) {
        unused = mmap(NULL, RECORDS_AT_ONCE * sizeof *unused, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (unused == MAP_FAILED) return NULL;
        left = RECORDS_AT_ONCE;
    }
    left--;
    return unused++;
}

static void lock(void) {
    while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE)) continue;
}

static void unlock(void) { __atomic_clear(&busy, __ATOMIC_RELEASE); }

void enterBlock(void *start, size_t size, void *caller) {
    lock();
    if (lookForStructure != NULL) lookForStructure(1);
    Block *block = newRecord();
    if (block == NULL) {
        isIncomplete = 1;
    } else {
        *block = (Block){.start = start, .size = size, .caller = caller, .live = 1, .older = youngestBlock};
        *(youngestBlock == NULL ? &oldestBlock : &youngestBlock->younger) = block;
        youngestBlock = block;
        block->sameBucket = *linkTo(start);
        *linkTo(start) = block;
    }
    unlock();
}

void strikeBlock(void *start) {
    lock();
    Block *block = blockAt(start);
    if (block != NULL) {
        if (lookForStructure != NULL) lookForStructure(0);
        block->live = 0;
        *linkTo(start) = block->sameBucket;
        *(block->older == NULL ? &oldestBlock : &block->older->younger) = block->younger;
        *(block->younger == NULL ? &youngestBlock : &block->younger->older) = block->older;
        if (!block->kept) {
            block->sameBucket = spareRecords;
            spareRecords = block;
        }
    }
    unlock();
}

static int measureImage(struct dl_phdr_info *image, size_t size, void *unused) {
    (void)size, (void)unused;
    imageBase = image->dlpi_addr;
    for (const ElfW(Phdr) *part = image->dlpi_phdr; part < image->dlpi_phdr + image->dlpi_phnum; part++) {
        if (part->p_type != PT_LOAD) continue;
        if (imageBase + part->p_vaddr < imageStart) imageStart = imageBase + part->p_vaddr;
        imageEnd = imageBase + part->p_vaddr + part->p_memsz;
    }
    return 1;
}

int openLedger(void) {
    const char *description = getenv("GRADE_LEDGER");
    if (description == NULL) return 0;
    dl_iterate_phdr(measureImage, NULL);
    allocationStack = dlsym(RTLD_DEFAULT, "__asan_get_alloc_stack");
    return openStructure == NULL || openStructure(description);
}

void reportFrames(int file, void *const *stack, int depth, int back) {
    dl_iterate_phdr(measureImage, NULL);
    for (int at = 0; at < depth; at++) {
        size_t offset = (uintptr_t)stack[at] - imageBase - (size_t)back;
        if (inImage(stack[at])) dprintf(file, "    #%d %p (program+0x%zx)\n", at, stack[at], offset);
    }
}

static void addTo(Lost *lost, const Block *block) {
    if (lost->count++ == 0) lost->first = block;
    lost->bytes += block->size;
}

// Writes "grade-ledger NAME BYTES LOST FREED", then where the first lost block came from, as a sanitizer would.
static void report(int file, const char *name, Lost lost, int freed) {
    void *stack[DEEPEST] = {lost.first == NULL ? NULL : lost.first->caller};
    int thread;
    if (lost.first != NULL && stack[0] == NULL && allocationStack != NULL) {
        allocationStack(lost.first->start, stack, DEEPEST, &thread);
    }
    dprintf(file, "\ngrade-ledger %s %zu %d %d\n", name, lost.bytes, lost.count, freed);
    reportFrames(file, stack, DEEPEST, allocationStack == NULL);
}

// A block is reported once, so it is then struck off.
void reportBlocks(int file, const char *name, Block *const *list, int length) {
    Lost lost = {0};
    int freed = 0;
    for (int at = 0; at < length; at++) freed += list[at] != NULL && !list[at]->live;
    for (int at = 0; at < length; at++) {
        if (list[at] == NULL || !list[at]->live) continue;
        addTo(&lost, list[at]);
        list[at]->live = 0;
    }
    report(file, name, lost, freed);
}

// The C library keeps some memory of its own to the end. A sanitizer's stack starts with its own malloc or strdup.
static int isProgramsOwn(const Block *block) {
    void *stack[2] = {NULL, block->caller};
    int thread;
    if (allocationStack != NULL) allocationStack(block->start, stack, 2, &thread);
    return inImage(stack[1]);
}

static int isStreamBuffer(const char *start) {
    return start == stdin->_IO_buf_base || start == stdout->_IO_buf_base || start == stderr->_IO_buf_base;
}

void reportLedger(int file) {
    // With no report, the case is skipped. It must not pass on half of the books.
    if (isIncomplete) return;
    int hasStructure = reportStructure != NULL;
    if (hasStructure) reportStructure(file);
    Lost rest = {0};
    for (const Block *block = oldestBlock; block != NULL; block = block->younger) {
        if (block->live && !isStreamBuffer(block->start) && (hasStructure || isProgramsOwn(block))) addTo(&rest, block);
    }
    if (!hasStructure) report(file, "frame", rest, 0);
    report(file, "other", hasStructure ? rest : (Lost){0}, 0);
}
