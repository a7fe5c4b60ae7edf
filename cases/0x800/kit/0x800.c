// 0x800: slide and merge hexadecimal tiles until one of them is 0x800.
// HANDOUT.md describes each part. Mark your work with: grade 0x800.c

#include "0x800.h"

static int confirmed(char *question) {
    printfGame(question);
    return getcharX() == 'y';
}

int main(int argc, char *argv[]) {
    Board board = newBoard();
    ignoreThisFunction1(board, getSeed(argc, argv), SIZE, DEBUG, TEXT_ONLY);
    if (!populateBoard(board, argc, argv)) {
        addRandom(board);
        addRandom(board);
    }
    drawBoard(board);
    ignoreThisFunction2(board);

    int playing = !gameEnded(board);
    while (playing) {
        int moved = FALSE;
        switch (getcharX()) {
        case KEYBOARD_UP: moved = moveUp(board); break;
        case KEYBOARD_LEFT: moved = moveLeft(board); break;
        case KEYBOARD_DOWN: moved = moveDown(board); break;
        case KEYBOARD_RIGHT: moved = moveRight(board); break;
        case 'q': playing = !confirmed("Quit? (y/n)"); break;
        case 'r':
            if (confirmed("Restart? (y/n)")) {
                // Part 3: start the game again.
            }
            break;
        case 'u':
            // Part 4: take back the last move.
            break;
        }
        if (moved) addRandom(board);
        drawBoard(board);
        if (moved && gameEnded(board)) {
            printfGame("Game over");
            playing = FALSE;
        }
        ignoreThisFunction2(board);
    }

    freeBoard(board);
    ignoreThisFunction3(NULL);
    return 0;
}

// The seed chooses the new tiles. This function is finished.
int getSeed(int argc, char *argv[]) { return argc == 3 ? atoi(argv[2]) : 0; }

// Part 0: return a new SIZE by SIZE board whose cells are all empty.
Board newBoard(void) { return NULL; }

// Part 0: free all the memory that the board owns.
void freeBoard(Board board) { (void)board; }

// Part 1: fill the board from argv[1] and return TRUE. Return FALSE when there is no argv[1].
int populateBoard(Board board, int argc, char *argv[]) {
    (void)board;
    (void)argc;
    (void)argv;
    return FALSE;
}

// Part 2: each of these four slides and merges the tiles, and returns whether the board changed.
int moveUp(Board board) {
    (void)board;
    return FALSE;
}

int moveLeft(Board board) {
    (void)board;
    return FALSE;
}

int moveDown(Board board) {
    (void)board;
    return FALSE;
}

int moveRight(Board board) {
    (void)board;
    return FALSE;
}
