// The 0x800 support library: new tiles, the end of the game, keys and drawing.
// It does not include 0x800.h, because students edit that file. You need not read or change this one.

#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

// A student's own function of the same name wins, as it would over a compiled library.
#define PROVIDED __attribute__((weak))

typedef char ***Board;

#define WINNING_EXPONENT /*RULE_WINNING_EXPONENT*/11/**/
#define TILE_BYTES /*RULE_TILE_BYTES*/6/**/
#define KEY_HELP /*RULE_KEY_HELP*/"w a s d move   u undo   r restart   q quit"/**/

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { LAG = 31, TAP = 3, WARM_UP = 310 };

static const char *const TILES[] = {
    /*RULE_TILES*/"", "0x2", "0x4", "0x8", "0x10", "0x20", "0x40", "0x80", "0x100", "0x200", "0x400", "0x800"/**/};
// Each is an exponent, and its share of the new tiles.
static const uint32_t NEW_TILES[][2] = {/*RULE_NEW_TILES*/{1, 1}, {2, 1}/**/};
static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
static const int BACKGROUNDS[] = {250, 230, 223, 215, 209, 203, 197, 228, 227, 226, 220, 118};

static int side = 4;
static int gameSeed;
static int keepsOldBoards;
static int askedForText;
static int terminalChanged;
static struct termios savedTerminal;

static int inTextMode(void) {
#ifdef GRADE_TEXT_ONLY
    return 1;
#else
    return askedForText;
#endif
}

// The stream of glibc's rand(), written out so that every platform draws the same tiles.
static uint32_t draw(void) {
    static uint32_t words[LAG];
    static int next = -1;
    if (next < 0) {
        int64_t word = gameSeed == 0 ? 1 : gameSeed;
        for (int i = 0; i < LAG; i++) {
            words[i] = (uint32_t)word;
            word = (word * 16807 % INT32_MAX + INT32_MAX) % INT32_MAX;
        }
        next = 0;
        for (int i = 0; i < WARM_UP; i++) draw();
    }
    uint32_t sum = words[(next + TAP) % LAG] += words[next];
    next = (next + 1) % LAG;
    return sum >> 1;
}

static const char *drawTile(void) {
    uint32_t total = 0, at = 0;
    for (size_t i = 0; i < COUNT(NEW_TILES); i++) total += NEW_TILES[i][1];
    for (uint32_t left = draw() % total; left >= NEW_TILES[at][1]; at++) left -= NEW_TILES[at][1];
    return TILES[NEW_TILES[at][0]];
}

// 0 for an empty cell, and for a string that is no tile.
static int exponentOf(const char *tile) {
    for (int exponent = 1; tile != NULL && exponent <= WINNING_EXPONENT; exponent++) {
        if (strcmp(tile, TILES[exponent]) == 0) return exponent;
    }
    return 0;
}

static int hasWon(Board board) {
    for (int i = 0; i < side * side; i++) {
        if (exponentOf(board[i / side][i % side]) == WINNING_EXPONENT) return 1;
    }
    return 0;
}

static int isStuck(Board board) {
    for (int i = 0; i < side * side; i++) {
        if (board[i / side][i % side] == NULL) return 0;
    }
    for (int line = 0; line < side; line++) {
        for (int i = 1; i < side; i++) {
            if (strcmp(board[line][i], board[line][i - 1]) == 0) return 0;
            if (strcmp(board[i][line], board[i - 1][line]) == 0) return 0;
        }
    }
    return 1;
}

// Also runs in a signal handler, so it avoids stdio.
static void restoreTerminal(void) {
    static const char showCursor[] = "\033[0m\033[?25h";
    if (!terminalChanged) return;
    terminalChanged = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &savedTerminal);
    if (write(STDOUT_FILENO, showCursor, sizeof showCursor - 1) < 0) return;
}

static void restoreAndDie(int number) {
    restoreTerminal();
    signal(number, SIG_DFL);
    raise(number);
}

static void readKeysAtOnce(void) {
    static const int fatalSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT, SIGFPE, SIGBUS};
    if (terminalChanged || tcgetattr(STDIN_FILENO, &savedTerminal) != 0) return;
    struct termios unbuffered = savedTerminal;
    unbuffered.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &unbuffered);
    terminalChanged = 1;
    atexit(restoreTerminal);
    for (size_t i = 0; i < sizeof fatalSignals / sizeof *fatalSignals; i++) signal(fatalSignals[i], restoreAndDie);
    printf("\033[?25l");
}

// The student has no chance to call freeBoard here, so leave before a sanitizer can blame them.
static void leave(int status) {
    fflush(NULL);
    restoreTerminal();
    _exit(status);
}

// The grader's leak check asks to be told which memory is the board, by giving the address of a function to call.
static void tellLeakCheck(Board board) {
    const char *address = getenv("GRADE_BOARD_SHOWN");
    if (address != NULL) ((void (*)(Board))(uintptr_t)strtoull(address, NULL, 16))(board);
}

PROVIDED void ignoreThisFunction1(Board board, int seed, int size, int debug, int textonly) {
    gameSeed = seed;
    side = size;
    keepsOldBoards = debug;
    askedForText = textonly;
    if (board == NULL) {
        puts("The board does not exist yet.");
        puts("newBoard() returned NULL.");
        puts("Write newBoard() first: it is part 0.");
        leave(1);
    }
    if (!inTextMode()) readKeysAtOnce();
}

PROVIDED void ignoreThisFunction2(Board board) {
    if (!inTextMode()) return;
    for (int i = 0; i < side * side; i++) putchar(DIGITS[exponentOf(board[i / side][i % side])]);
    putchar('\n');
    // A crash on the next key must not take this board with it.
    fflush(stdout);
    tellLeakCheck(board);
    if (hasWon(board) || isStuck(board)) leave(0);
}

PROVIDED void ignoreThisFunction3(Board board) {
    (void)board;
    fflush(stdout);
    restoreTerminal();
}

PROVIDED void drawBoard(Board board) {
    if (inTextMode()) return;
    printf("%s\n  %s\n\n", keepsOldBoards ? "" : "\033[H\033[2J", TILES[WINNING_EXPONENT]);
    for (int line = 0; line < side * 3; line++) {
        printf("  ");
        for (int column = 0; column < side; column++) {
            const char *tile = board[line / 3][column];
            const char *text = line % 3 != 1 ? "" : tile == NULL ? "." : tile;
            int width = (int)strlen(text);
            int left = width < 7 ? (7 - width) / 2 : 0;
            int colour = BACKGROUNDS[(size_t)exponentOf(tile) % COUNT(BACKGROUNDS)];
            printf("\033[38;5;16;48;5;%dm%*s%-*.7s\033[0m", colour, left, "", 7 - left, text);
        }
        putchar('\n');
    }
    printf("\n  %s\n", KEY_HELP);
    fflush(stdout);
}

PROVIDED void printfGame(char *message) {
    if (inTextMode()) return;
    printf("\n  %s\n", message);
    fflush(stdout);
}

PROVIDED void addRandom(Board board) {
    const char *value = drawTile();
    uint32_t empty = 0;
    for (int i = 0; i < side * side; i++) empty += board[i / side][i % side] == NULL;
    if (empty == 0) return;
    uint32_t skip = draw() % empty;
    draw();
    for (int i = 0; i < side * side; i++) {
        char **place = &board[i / side][i % side];
        if (*place != NULL || skip-- > 0) continue;
        *place = malloc(TILE_BYTES);
        if (*place == NULL) abort();
        strcpy(*place, value);
        return;
    }
}

PROVIDED int gameEnded(Board board) { return hasWon(board) || isStuck(board); }

PROVIDED char getcharX(void) {
    int key = getchar();
    if (key == EOF) leave(0);
    return (char)key;
}

// Kept so that programs which call it still link. The terminal is always restored after a crash.
PROVIDED void setAntiCrashMode(int mode) { (void)mode; }
