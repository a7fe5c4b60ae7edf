// A right 0x800 submission. To replace a function, define its OWN_ macro before including this file.

#include "0x800.h"

#define CELLS (SIZE * SIZE)
#define TILE_BYTES 12

enum { UP, LEFT, DOWN, RIGHT };

// The text of every cell, with "" for an empty one.
typedef struct {
    char text[SIZE][SIZE][TILE_BYTES];
} Snapshot;

typedef struct step {
    Snapshot snapshot;
    struct step *older;
} Step;

Step *history = NULL;

cell newTile(int value);
void freeTile(cell tile);
int sameTile(cell first, cell second);
cell doubleTile(cell tile);
void clearBoard(Board board);

char *populateString(int argc, char *argv[]);
int validLength(char *text);
void refuse(void);
int digitValue(char digit);
void fillBoard(Board board, char *text);
void startGame(Board board, int argc, char *argv[]);

cell *cellAt(Board board, int direction, int number, int distance);
void readLine(Board board, int direction, int number, cell line[]);
void writeLine(Board board, int direction, int number, cell line[]);
int closeGaps(cell line[]);
void join(cell line[], int into, int from);
int mergeLine(cell line[]);
int slideLine(cell line[], int direction);
int moveBoard(Board board, int direction);
int moveByKey(Board board, char key);
void afterMove(Board board, int moved);

Snapshot takeSnapshot(Board board);
int differs(Board board, Snapshot snapshot);
void restoreSnapshot(Board board, Snapshot snapshot);
void remember(Snapshot snapshot);
void forgetNewest(void);
void clearHistory(void);
void undo(Board board);

int confirmed(char *question);
void restart(Board board, int argc, char *argv[]);
void offerRestart(Board board, int argc, char *argv[]);
void playMove(Board board, char key);
void otherKey(Board board);

#ifndef OWN_MAIN
int main(int argc, char *argv[]) {
    Board board = newBoard();
    ignoreThisFunction1(board, getSeed(argc, argv), SIZE, DEBUG, TEXT_ONLY);
    startGame(board, argc, argv);
    drawBoard(board);
    ignoreThisFunction2(board);

    int playing = TRUE;
    while (playing && !gameEnded(board)) {
        char key = getcharX();
        if (key == KEYBOARD_UP || key == KEYBOARD_LEFT || key == KEYBOARD_DOWN || key == KEYBOARD_RIGHT) {
            playMove(board, key);
        } else if (key == 'q') {
            playing = !confirmed("Quit? (y/n)");
        } else if (key == 'r') {
            offerRestart(board, argc, argv);
        } else if (key == 'u') {
            undo(board);
        } else {
            otherKey(board);
        }
        drawBoard(board);
        ignoreThisFunction2(board);
    }

    clearHistory();
    freeBoard(board);
    ignoreThisFunction3(NULL);
    return 0;
}
#endif

#ifndef OWN_GET_SEED
int getSeed(int argc, char *argv[]) {
    return argc == 3 ? atoi(argv[2]) : 0;
}
#endif

#ifndef OWN_NEW_BOARD
Board newBoard(void) {
    Board board = malloc(SIZE * sizeof(cell *));
    for (int row = 0; row < SIZE; row++) {
        board[row] = malloc(SIZE * sizeof(cell));
        for (int column = 0; column < SIZE; column++) board[row][column] = NULL;
    }
    return board;
}
#endif

#ifndef OWN_FREE_BOARD
void freeBoard(Board board) {
    clearBoard(board);
    for (int row = 0; row < SIZE; row++) free(board[row]);
    free(board);
}
#endif

#ifndef OWN_NEW_TILE
// A value of 0 gives an empty cell.
cell newTile(int value) {
    if (value == 0) return NULL;
    cell tile = malloc(TILE_BYTES);
    sprintf(tile, "0x%x", value);
    return tile;
}
#endif

#ifndef OWN_FREE_TILE
void freeTile(cell tile) {
    free(tile);
}
#endif

#ifndef OWN_SAME_TILE
int sameTile(cell first, cell second) {
    return first != NULL && second != NULL && strcmp(first, second) == 0;
}
#endif

#ifndef OWN_DOUBLE_TILE
cell doubleTile(cell tile) {
    return newTile(2 * strtol(tile, NULL, 16));
}
#endif

#ifndef OWN_CLEAR_BOARD
void clearBoard(Board board) {
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            freeTile(board[row][column]);
            board[row][column] = NULL;
        }
    }
}
#endif

#ifndef OWN_POPULATE_STRING
// NULL when the command line has none.
char *populateString(int argc, char *argv[]) {
    return argc >= 2 ? argv[1] : NULL;
}
#endif

#ifndef OWN_VALID_LENGTH
int validLength(char *text) {
    return strlen(text) == CELLS;
}
#endif

#ifndef OWN_REFUSE
void refuse(void) {
    printf("Please enter a valid populate string\n");
    exit(1);
}
#endif

#ifndef OWN_DIGIT_VALUE
int digitValue(char digit) {
    if (digit == '0') return 0;
    if (digit >= 'A') return 1 << (digit - 'A' + 10);
    return 1 << (digit - '0');
}
#endif

#ifndef OWN_FILL_BOARD
void fillBoard(Board board, char *text) {
    for (int i = 0; i < CELLS && text[i] != '\0'; i++) {
        board[i / SIZE][i % SIZE] = newTile(digitValue(text[i]));
    }
}
#endif

#ifndef OWN_POPULATE_BOARD
int populateBoard(Board board, int argc, char *argv[]) {
    char *text = populateString(argc, argv);
    if (text == NULL) return FALSE;
    if (!validLength(text) || strspn(text, "0123456789AB") != strlen(text)) {
        freeBoard(board);
        refuse();
    }
    fillBoard(board, text);
    return TRUE;
}
#endif

#ifndef OWN_START_GAME
void startGame(Board board, int argc, char *argv[]) {
    if (!populateBoard(board, argc, argv)) {
        addRandom(board);
        addRandom(board);
    }
}
#endif

#ifndef OWN_CELL_AT
// The cell of row or column `number` that is `distance` away from the wall the tiles slide to.
cell *cellAt(Board board, int direction, int number, int distance) {
    if (direction == UP) return &board[distance][number];
    if (direction == DOWN) return &board[SIZE - 1 - distance][number];
    if (direction == LEFT) return &board[number][distance];
    return &board[number][SIZE - 1 - distance];
}
#endif

#ifndef OWN_READ_LINE
void readLine(Board board, int direction, int number, cell line[]) {
    for (int i = 0; i < SIZE; i++) line[i] = *cellAt(board, direction, number, i);
}
#endif

#ifndef OWN_WRITE_LINE
void writeLine(Board board, int direction, int number, cell line[]) {
    for (int i = 0; i < SIZE; i++) *cellAt(board, direction, number, i) = line[i];
}
#endif

#ifndef OWN_CLOSE_GAPS
int closeGaps(cell line[]) {
    int moved = FALSE;
    int next = 0;
    for (int i = 0; i < SIZE; i++) {
        if (line[i] == NULL) continue;
        if (i != next) {
            line[next] = line[i];
            line[i] = NULL;
            moved = TRUE;
        }
        next++;
    }
    return moved;
}
#endif

#ifndef OWN_JOIN
void join(cell line[], int into, int from) {
    cell sum = doubleTile(line[into]);
    freeTile(line[into]);
    freeTile(line[from]);
    line[into] = sum;
    line[from] = NULL;
}
#endif

#ifndef OWN_MERGE_LINE
int mergeLine(cell line[]) {
    int merged = FALSE;
    for (int i = 0; i < SIZE - 1; i++) {
        if (sameTile(line[i], line[i + 1])) {
            join(line, i, i + 1);
            merged = TRUE;
        }
    }
    return merged;
}
#endif

#ifndef OWN_SLIDE_LINE
// Slides towards line[0]. The direction is there for replacements that go wrong in only some directions.
int slideLine(cell line[], int direction) {
    int moved = closeGaps(line);
    if (mergeLine(line)) moved = TRUE;
    closeGaps(line);
    return moved;
}
#endif

#ifndef OWN_MOVE_BOARD
int moveBoard(Board board, int direction) {
    int moved = FALSE;
    for (int number = 0; number < SIZE; number++) {
        cell line[SIZE];
        readLine(board, direction, number, line);
        if (slideLine(line, direction)) moved = TRUE;
        writeLine(board, direction, number, line);
    }
    return moved;
}
#endif

#ifndef OWN_MOVE_UP
int moveUp(Board board) {
    return moveBoard(board, UP);
}
#endif

#ifndef OWN_MOVE_LEFT
int moveLeft(Board board) {
    return moveBoard(board, LEFT);
}
#endif

#ifndef OWN_MOVE_DOWN
int moveDown(Board board) {
    return moveBoard(board, DOWN);
}
#endif

#ifndef OWN_MOVE_RIGHT
int moveRight(Board board) {
    return moveBoard(board, RIGHT);
}
#endif

#ifndef OWN_MOVE_BY_KEY
int moveByKey(Board board, char key) {
    if (key == KEYBOARD_UP) return moveUp(board);
    if (key == KEYBOARD_LEFT) return moveLeft(board);
    if (key == KEYBOARD_DOWN) return moveDown(board);
    return moveRight(board);
}
#endif

#ifndef OWN_AFTER_MOVE
void afterMove(Board board, int moved) {
    if (moved) addRandom(board);
}
#endif

#ifndef OWN_TAKE_SNAPSHOT
Snapshot takeSnapshot(Board board) {
    Snapshot snapshot;
    memset(&snapshot, 0, sizeof snapshot);
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            if (board[row][column] != NULL) strcpy(snapshot.text[row][column], board[row][column]);
        }
    }
    return snapshot;
}
#endif

#ifndef OWN_DIFFERS
int differs(Board board, Snapshot snapshot) {
    Snapshot now = takeSnapshot(board);
    return memcmp(&now, &snapshot, sizeof now) != 0;
}
#endif

#ifndef OWN_RESTORE_SNAPSHOT
void restoreSnapshot(Board board, Snapshot snapshot) {
    clearBoard(board);
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            board[row][column] = newTile(strtol(snapshot.text[row][column], NULL, 16));
        }
    }
}
#endif

#ifndef OWN_REMEMBER
void remember(Snapshot snapshot) {
    Step *step = malloc(sizeof(Step));
    step->snapshot = snapshot;
    step->older = history;
    history = step;
}
#endif

#ifndef OWN_FORGET_NEWEST
void forgetNewest(void) {
    Step *newest = history;
    history = newest->older;
    free(newest);
}
#endif

#ifndef OWN_CLEAR_HISTORY
void clearHistory(void) {
    while (history != NULL) forgetNewest();
}
#endif

#ifndef OWN_UNDO
void undo(Board board) {
    if (history == NULL) return;
    restoreSnapshot(board, history->snapshot);
    forgetNewest();
}
#endif

#ifndef OWN_CONFIRMED
int confirmed(char *question) {
    printfGame(question);
    return getcharX() == 'y';
}
#endif

#ifndef OWN_RESTART
void restart(Board board, int argc, char *argv[]) {
    clearHistory();
    clearBoard(board);
    startGame(board, argc, argv);
}
#endif

#ifndef OWN_OFFER_RESTART
void offerRestart(Board board, int argc, char *argv[]) {
    if (confirmed("Restart? (y/n)")) restart(board, argc, argv);
}
#endif

#ifndef OWN_PLAY_MOVE
// Undo compares the boards itself, so that a wrong return value from a move stays a fault of part 2.
void playMove(Board board, char key) {
    Snapshot before = takeSnapshot(board);
    int moved = moveByKey(board, key);
    if (differs(board, before)) remember(before);
    afterMove(board, moved);
}
#endif

#ifndef OWN_OTHER_KEY
void otherKey(Board board) {
    printfGame("Use w, a, s and d to move");
}
#endif
