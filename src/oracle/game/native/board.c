// Tells the leak checker which blocks are the board. GRADE_LEDGER holds "COLUMNS ROWS CELLS". The support library says
// which memory the board is; without its word, the board is known by its shape.
#include "../../../build/native/heap.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SIDE = 10, MOST_BOARDS = 16, NEARBY = 24, LARGEST_TILE = 1 << 20 };

// A NULL entry is memory that is not on the heap.
typedef struct {
    char ***table;
    Block *frame[1 + MOST_SIDE], *tiles[MOST_SIDE * MOST_SIDE];
    int tileCount;
} Board;

static Board boards[MOST_BOARDS], shown;
static int boardCount, columns, rows;
static char cells[MOST_SIDE * MOST_SIDE + 1];

static int holds(const Block *block, const void *address) {
    return block != NULL && (uintptr_t)address - (uintptr_t)block->start < block->size;
}

// Rows may be carved from one block, which is then among the youngest or the oldest.
static Block *holderOf(const void *address) {
    if (address == NULL || blockAt(address) != NULL) return blockAt(address);
    Block *young = youngestBlock, *old = oldestBlock;
    for (int step = 0; step < NEARBY && young != NULL; step++, young = young->older, old = old->younger) {
        if (holds(young, address)) return young;
        if (holds(old, address)) return old;
    }
    return NULL;
}

static Block *keep(Block *block) {
    if (block != NULL) block->kept = 1;
    return block;
}

static size_t roomAt(const void *address) {
    Block *block = holderOf(address);
    return block == NULL ? 0 : (size_t)(block->start + block->size - (char *)address);
}

static int holdsStrings(char **row) {
    if (roomAt(row) < columns * sizeof *row) return 0;
    for (int at = 0; at < columns; at++) {
        const char *text = row[at];
        if (text != NULL && !((roomAt(text) > 1 || inImage(text)) && text[0] > ' ' && text[1] > ' ')) return 0;
    }
    return 1;
}

static int holdsNumbers(const unsigned *row) {
    if (roomAt(row) < columns * sizeof *row) return 0;
    for (int at = 0; at < columns; at++) {
        if (row[at] > LARGEST_TILE) return 0;
    }
    return 1;
}

static int isTable(const Block *block) {
    char ***table = (char ***)block->start;
    if (block->size < rows * sizeof *table) return 0;
    for (int row = 0; row < rows; row++) {
        if (!holdsStrings(table[row]) && !holdsNumbers((unsigned *)table[row])) return 0;
    }
    return 1;
}

// One array of numbers, which is zero just where the board is empty. A board with no tile or no gap proves nothing.
static int isFlatBoard(const Block *block) {
    size_t count = strlen(cells);
    if (strspn(cells, "0") == count || strchr(cells, '0') == NULL) return 0;
    for (size_t width = 1; width <= 8 && width * count <= block->size; width *= 2) {
        size_t at = 0;
        while (at < count && !memcmp(block->start + at * width, &(uint64_t){0}, width) == (cells[at] == '0')) at++;
        if (at == count) return 1;
    }
    return 0;
}

// A cell that is emptied just before a free may have been dropped, so only `exactly` forgets a tile.
static void readTiles(Board *board, int exactly) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
        int strings = board == &shown || holdsStrings(board->table[row]);
        if (!strings && !holdsNumbers((unsigned *)board->table[row])) return;
        for (int column = 0; column < columns; column++) {
            char *tile = strings ? board->table[row][column] : NULL;
            count += strings ? tile != NULL : ((unsigned *)board->table[row])[column] != 0;
            if (exactly || tile != NULL) board->tiles[row * columns + column] = keep(holderOf(tile));
        }
    }
    if (count > board->tileCount) board->tileCount = count;
}

static void readTable(Board *board, char ***table) {
    board->table = table;
    board->frame[0] = keep(holderOf(table));
    for (int row = 0; row < rows; row++) board->frame[1 + row] = keep(holderOf(table[row]));
    readTiles(board, 1);
}

static void noteShown(char ***table) { readTable(&shown, table); }

void lookForStructure(int isAllocating) {
    if (shown.table != NULL) return;
    for (Board *board = boards; board < boards + boardCount; board++) {
        if (board->table != NULL && board->frame[0]->live) readTiles(board, isAllocating);
    }
    Block *block = youngestBlock;
    for (int step = 1; step < NEARBY && block != NULL && block->older != NULL; step++) block = block->older;
    for (; block != NULL && boardCount < MOST_BOARDS; block = block->younger) {
        int isNew = 1;
        for (int known = 0; known < boardCount; known++) isNew &= boards[known].frame[0] != block;
        if (isNew && isTable(block)) readTable(&boards[boardCount++], (char ***)block->start);
        else if (isNew && isFlatBoard(block)) boards[boardCount++] = (Board){.frame = {keep(block)}, .tileCount = 1};
    }
}

int openStructure(const char *description) {
    if (sscanf(description, "%d %d %100s", &columns, &rows, cells) < 2) return 0;
    char address[32];
    snprintf(address, sizeof address, "%p", (void *)noteShown);
    return setenv("GRADE_BOARD_SHOWN", address, 1) == 0;
}

static int countLive(Block *const *list, int length) {
    int count = 0;
    for (int at = 0; at < length; at++) count += list[at] != NULL && list[at]->live;
    return count;
}

static int lostBy(const Board *board) {
    return countLive(board->frame, 1 + rows) + countLive(board->tiles, rows * columns);
}

// Copies of the board look just like it, so the program has freed its board if it freed any of the fullest.
static Board *findBoard(void) {
    lookForStructure(0);
    Board *best = &shown;
    for (Board *board = boards; board < boards + boardCount && shown.table == NULL; board++) {
        int isFuller = best == &shown || board->tileCount > best->tileCount;
        if (isFuller || (board->tileCount == best->tileCount && lostBy(board) < lostBy(best))) best = board;
    }
    return best;
}

void reportStructure(int file) {
    Board *board = findBoard();
    reportBlocks(file, "frame", board->frame, 1 + rows);
    reportBlocks(file, "contents", board->tiles, rows * columns);
}
