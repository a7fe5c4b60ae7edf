// The heap library is preloaded into a program. heap.c hears of each malloc and free, and ledger.c keeps the books.
#define _GNU_SOURCE
#include <stddef.h>

// ledger.c
// Returns whether the grader asked for a ledger of this run.
int openLedger(void);
void enterBlock(void *start, size_t size, void *caller);
void strikeBlock(void *start);
void reportLedger(int file);
// Writes those of the addresses that lie in the program itself, as a sanitizer would. A return address needs 1 taken `back`.
void reportFrames(int file, void *const *stack, int depth, int back);

typedef struct Block {
    char *start;
    size_t size;
    void *caller;
    int live;
    // The record of a freed block is used again, unless this is set.
    int kept;
    // Live blocks are listed in the order of their allocation, and found by their address.
    struct Block *older, *younger, *sameBucket;
} Block;

extern Block *oldestBlock, *youngestBlock;
Block *blockAt(const void *start);
int inImage(const void *address);
// Tells the grader how many of these blocks were freed and how many were not. NULL stands for memory that is not on the heap.
void reportBlocks(int file, const char *name, Block *const *list, int length);

// An assignment may add a file that tells the structure which must be freed from the rest. Without one, all must be.
#define OPTIONAL __attribute__((weak, visibility("hidden")))
// Gets the text of GRADE_LEDGER.
OPTIONAL int openStructure(const char *description);
// Called before each allocation and each free.
OPTIONAL void lookForStructure(int isAllocating);
// Reports the "frame" and the "contents".
OPTIONAL void reportStructure(int file);

// printer.c
void watchPrinting(int file);
void reportLastPrint(void);
