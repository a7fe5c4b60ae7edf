// Every call of a function that assignment.yaml gives to a part comes here in a submission's second build, and goes on
// to the student's own unless it is to be replaced. No stand-in knows a rule of the game: each acts out what the grader
// wrote for this one run, with a letter for each cell.
#include "grade-seams.h"

#include <stdio.h>
#include <string.h>

// Weak, so that a function that the grader could not take over stays the student's.
#define SEAM __attribute__((weak))
// Students add parameters, so all that fit in registers are passed on.
#define REST void *a, void *b, void *c, void *d, void *e
#define PASSED a, b, c, d, e

enum { TILE_BYTES = 32, MOST_CELLS = 100 };

typedef char ***Board;
typedef long Own(Board board, REST);

SEAM extern Own gradeOwn_newBoard, gradeOwn_freeBoard, gradeOwn_populateBoard;
SEAM extern Own gradeOwn_moveUp, gradeOwn_moveLeft, gradeOwn_moveDown, gradeOwn_moveRight;
SEAM extern int gradeOwn_main(int argc, char **argv), getSeed(int argc, char **argv);
extern void ignoreThisFunction1(Board, int, int, int, int), ignoreThisFunction2(Board), addRandom(Board);
extern char getcharX(void), end[];

static int side(void) { return atoi(getenv("GRADE_COLUMNS")); }
static char **cellAt(Board board, int at) { return &board[at / side()][at % side()]; }

// GRADE_TILES is like " b0x2 c0x4 ". An empty cell is 'a', and a string that is no tile is '?'.
static char letterOf(const char *tile) {
    if (tile == NULL) return 'a';
    size_t length = strlen(tile);
    for (const char *entry = getenv("GRADE_TILES") + 1; *entry != '\0'; entry = strchr(entry, ' ') + 1) {
        if (strncmp(entry + 1, tile, length) == 0 && entry[1 + length] == ' ') return *entry;
    }
    return '?';
}

// What was there is not freed: the student's history may share it.
static void setBoard(Board board, const char *letters) {
    for (int at = 0; at < side() * side(); at++) {
        const char *entry = strstr(getenv("GRADE_TILES"), (char[]){' ', letters[at], '\0'});
        char *tile = entry == NULL ? NULL : calloc(1, TILE_BYTES);
        if (tile != NULL) sscanf(entry + 2, "%31s", tile);
        *cellAt(board, at) = tile;
    }
}

// Whether each cell is a place of its own that is empty or holds a tile of its own. A sanitizer stops the run here if
// the board's memory is gone or too small.
static int isSound(Board board) {
    int sound = 1;
    for (int at = 0; at < side() * side(); at++) {
        char **cell = cellAt(board, at);
        sound &= letterOf(*cell) != '?';
        for (int other = 0; other < at; other++) {
            int isLiteral = *cell < end;
            sound &= cell != cellAt(board, other) && (isLiteral || *cell != *cellAt(board, other));
        }
    }
    return sound;
}

// The first string on the board that is no tile, if there is one.
static const char *strangeText(Board board) {
    for (int at = 0; at < side() * side(); at++) {
        if (letterOf(*cellAt(board, at)) == '?') return *cellAt(board, at);
    }
    return NULL;
}

// A function that is given a sound board and leaves it unsound holds a slip, wherever that would surface.
static long watched(const char *name, Own *own, Board board, REST) {
    int wasSound = gradeWatches() && board != NULL && isSound(board);
    gradeEnter(name);
    long result = own(board, PASSED);
    if (wasSound && own != gradeOwn_freeBoard && !isSound(board)) gradeStopAtHarm(strangeText(board));
    gradeLeave();
    return result;
}

static void *emptyTable(int levels) {
    void **table = calloc((size_t)side(), sizeof *table);
    for (int at = 0; levels > 1 && at < side(); at++) table[at] = emptyTable(levels - 1);
    return table;
}

SEAM Board newBoard(Board first, REST) {
    if (gradeStandsIn("newBoard")) return emptyTable(2);
    gradeEnter("newBoard");
    Board board = (Board)gradeOwn_newBoard(first, PASSED);
    if (gradeWatches() && (board == NULL || !isSound(board))) abort();
    for (int at = 0; gradeWatches() && at < side() * side(); at++) {
        if (*cellAt(board, at) != NULL) abort();
    }
    gradeLeave();
    return board;
}

// The stand-in shows up what is used after it is freed. It leaves the rows, which may be laid out in any way, and it leaves
// the tiles unless a populated board shows that the program keeps them on the heap and not as literals.
SEAM long freeBoard(Board board, REST) {
    if (!gradeStandsIn("freeBoard")) return watched("freeBoard", gradeOwn_freeBoard, board, PASSED);
    int ownsTiles = board != NULL && getenv("GRADE_BOARD") != NULL;
    for (int at = 0; at < side() * side() && ownsTiles; at++) ownsTiles = *cellAt(board, at) == NULL || *cellAt(board, at) > end;
    for (int at = 0; at < side() * side() && ownsTiles; at++) gradeFree(*cellAt(board, at));
    if ((char *)board > end) gradeFree(board);
    return 0;
}

// With no argument, saying that the board is filled keeps the first two tiles from it.
static long ownPopulate(Board board, REST) {
    long isFilled = gradeOwn_populateBoard(board, PASSED);
    if (gradeWatches() && (int)(long)a == 1 && (char)isFilled) gradeStopAtHarm(NULL);
    return isFilled;
}

SEAM long populateBoard(Board board, REST) {
    if (!gradeStandsIn("populateBoard")) return watched("populateBoard", ownPopulate, board, PASSED);
    const char *letters = getenv("GRADE_BOARD");
    if (letters != NULL) setBoard(board, letters);
    return letters != NULL;
}

// GRADE_MOVES lists the moves of the reference's own game as " KEY BEFORE AFTER", run together.
static long move(const char *name, char key, Own *own, Board board, REST) {
    if (!gradeStandsIn(name)) return watched(name, own, board, PASSED);
    char wanted[MOST_CELLS + 3] = {' ', key};
    for (int at = 0; at < side() * side(); at++) wanted[2 + at] = letterOf(*cellAt(board, at));
    const char *entry = strstr(getenv("GRADE_MOVES"), wanted);
    if (entry != NULL) setBoard(board, entry + strlen(wanted));
    return entry != NULL;
}

SEAM long moveUp(Board board, REST) { return move("moveUp", 'w', gradeOwn_moveUp, board, PASSED); }
SEAM long moveLeft(Board board, REST) { return move("moveLeft", 'a', gradeOwn_moveLeft, board, PASSED); }
SEAM long moveDown(Board board, REST) { return move("moveDown", 's', gradeOwn_moveDown, board, PASSED); }
SEAM long moveRight(Board board, REST) { return move("moveRight", 'd', gradeOwn_moveRight, board, PASSED); }

// The starter's loop, which has no restart and no undo.
static int playStarter(int argc, char **argv) {
    // Up, left, down, right, quit, restart and yes.
    const char *keys = getenv("GRADE_KEYS");
    Own *const moves[] = {moveUp, moveLeft, moveDown, moveRight};
    Board board = newBoard(NULL, NULL, NULL, NULL, NULL, NULL);
    ignoreThisFunction1(board, getSeed == NULL ? 0 : getSeed(argc, argv), side(), 0, 1);
    if (!(char)populateBoard(board, (void *)(long)argc, argv, NULL, NULL, NULL)) {
        addRandom(board);
        addRandom(board);
    }
    ignoreThisFunction2(board);
    for (int playing = 1; playing;) {
        char key = getcharX();
        const char *found = memchr(keys, key, 4);
        if (found != NULL && (char)moves[found - keys](board, NULL, NULL, NULL, NULL, NULL)) addRandom(board);
        if (key == keys[4] || key == keys[5]) playing = getcharX() != keys[6] || key == keys[5];
        ignoreThisFunction2(board);
    }
    freeBoard(board, NULL, NULL, NULL, NULL, NULL);
    return 0;
}

SEAM int main(int argc, char **argv) {
    gradeEnter("main");
    return gradeStandsIn("main") ? playStarter(argc, argv) : gradeOwn_main(argc, argv);
}
