// 0x800: slide and merge hexadecimal tiles until you make the winning one.
// HANDOUT.md describes each part. Mark your work with: grade 0x800.c

#include "0x800.h"

#define KEYBOARD_UNDO 'u'
#define KEYBOARD_RESTART 'r'
#define KEYBOARD_QUIT 'q'
#define KEYBOARD_YES 'y'

// Asks a question, and returns TRUE if the answer is yes.
static int confirmed(char *question) {
    printfGame(question);
    return getcharX() == KEYBOARD_YES;
}

// Plays the game. Parts 3 and 4 go here, and in the functions that you add.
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
        case KEYBOARD_QUIT: playing = !confirmed("Quit?"); break;
        case KEYBOARD_RESTART:
            if (confirmed("Restart?")) {
                // Part 3: start the game again.
            }
            break;
        case KEYBOARD_UNDO:
            // Part 4: take back the last move.
            break;
        }
        if (moved) {
            addRandom(board);
        }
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

// Returns the seed, a number that decides where the new tiles appear.
// This function is finished: you do not need to change it.
int getSeed(int argc, char *argv[]) {
    if (/*seed-is-given*/argc == 3/**/) {
        return atoi(argv[/*RULE_SEED_ARGUMENT*/2/**/]);
    }
    return 0;
}

// Part 0: return a new SIZE by SIZE board whose cells are all empty.
Board newBoard(void) {
    // Write your code here.
    return NULL;
}

// Part 0: free all the memory that the board owns.
void freeBoard(Board board) {
    // Write your code here.
}

// Part 1: fill the board from the populate string, argv[/*RULE_POPULATE_ARGUMENT*/1/**/], and return TRUE.
// If there is no populate string, return FALSE.
// If it has the wrong length, print this line and exit with code 1:
//     /*RULE_REFUSAL*/"Please enter a valid populate string"/**/
int populateBoard(Board board, int argc, char *argv[]) {
    // Write your code here.
    return FALSE;
}

// Part 2: slide the tiles up, and merge equal ones.
// Return TRUE if the board changed, and FALSE if it did not.
int moveUp(Board board) {
    // Write your code here.
    return FALSE;
}

// Part 2: slide the tiles left, and merge equal ones.
// Return TRUE if the board changed, and FALSE if it did not.
int moveLeft(Board board) {
    // Write your code here.
    return FALSE;
}

// Part 2: slide the tiles down, and merge equal ones.
// Return TRUE if the board changed, and FALSE if it did not.
int moveDown(Board board) {
    // Write your code here.
    return FALSE;
}

// Part 2: slide the tiles right, and merge equal ones.
// Return TRUE if the board changed, and FALSE if it did not.
int moveRight(Board board) {
    // Write your code here.
    return FALSE;
}
