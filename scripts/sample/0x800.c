// A sample submission with one bug, for `npm start` to find.

#include "0x800.h"

typedef struct saved {
    int values[SIZE * SIZE];
    struct saved *older;
} Saved;

static int valueOf(cell tile) { return tile == NULL ? 0 : (int)strtol(tile, NULL, 16); }

static void put(cell *place, int value) {
    free(*place);
    *place = value == 0 ? NULL : malloc(8);
    if (value != 0) snprintf(*place, 8, "0x%x", value);
}

Board newBoard(void) {
    Board board = malloc(SIZE * sizeof *board);
    for (int row = 0; row < SIZE; row++) board[row] = calloc(SIZE, sizeof(cell));
    return board;
}

void freeBoard(Board board) {
    for (int i = 0; i < SIZE * SIZE; i++) free(board[i / SIZE][i % SIZE]);
    for (int row = 0; row < SIZE; row++) free(board[row]);
    free(board);
}

int populateBoard(Board board, int argc, char *argv[]) {
    if (argc > 1 && strlen(argv[1]) != SIZE * SIZE) {
        puts("Please enter a valid populate string");
        exit(1);
    }
    for (int i = 0; i < SIZE * SIZE; i++) {
        char digit[] = {argc > 1 ? argv[1][i] : '0', '\0'};
        put(&board[i / SIZE][i % SIZE], digit[0] == '0' ? 0 : 1 << strtol(digit, NULL, 16));
    }
    return argc > 1;
}

static cell *at(Board board, char key, int line, int fromWall) {
    int along = key == KEYBOARD_LEFT || key == KEYBOARD_UP ? fromWall : SIZE - 1 - fromWall;
    return key == KEYBOARD_LEFT || key == KEYBOARD_RIGHT ? &board[line][along] : &board[along][line];
}

static int slide(Board board, char key) {
    int moved = FALSE;
    for (int line = 0; line < SIZE; line++) {
        int slid[SIZE] = {0}, count = 0;
        for (int i = 0; i < SIZE; i++) {
            int value = valueOf(*at(board, key, line, i));
            if (value != 0 && count > 0 && slid[count - 1] == value) slid[count - 1] *= 2;
            else if (value != 0) slid[count++] = value;
        }
        for (int i = 0; i < SIZE; i++) {
            moved |= valueOf(*at(board, key, line, i)) != slid[i];
            put(at(board, key, line, i), slid[i]);
        }
    }
    return moved;
}

static Saved *drop(Saved *history) {
    Saved *older = history->older;
    free(history);
    return older;
}

static void begin(Board board, int argc, char *argv[]) {
    if (populateBoard(board, argc, argv)) return;
    addRandom(board);
    addRandom(board);
}

int main(int argc, char *argv[]) {
    Saved *history = NULL;
    Board board = newBoard();
    ignoreThisFunction1(board, argc == 3 ? atoi(argv[2]) : 0, SIZE, DEBUG, TEXT_ONLY);
    begin(board, argc, argv);
    for (int playing = TRUE;;) {
        drawBoard(board);
        ignoreThisFunction2(board);
        if (!playing || gameEnded(board)) break;
        char key = getcharX();
        if (key == 'q') {
            playing = getcharX() != 'y';
        } else if (key == 'r' && getcharX() == 'y') {
            while (history != NULL) history = drop(history);
            begin(board, argc, argv);
        } else if (key == 'u' && history != NULL) {
            for (int i = 0; i < SIZE * SIZE; i++) put(&board[i / SIZE][i % SIZE], history->values[i]);
            history = drop(history);
        } else if (key != '\0' && strchr("wasd", key) != NULL) {
            Saved *saved = malloc(sizeof *saved);
            for (int i = 0; i < SIZE * SIZE; i++) saved->values[i] = valueOf(board[i / SIZE][i % SIZE]);
            saved->older = history;
            history = saved;
            if (slide(board, key)) addRandom(board);
            else history = drop(history);
        }
    }
    while (history != NULL) history = drop(history);
    freeBoard(board);
    ignoreThisFunction3(NULL);
    return 0;
}
