// 2048 on rectangular boards: game COLUMNSxROWS [POPULATE [SEED]]
// The best score of each size is kept in best-COLUMNSxROWS.txt in the working folder.

#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MOST_CELLS 54

static const char DIGITS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// Tiles are exponents here and on the board: 5 is the 32 tile.
static const struct {
    const char *name;
    int winningTile;
} SIZES[] = {{"3x3", 5},  {"3x4", 7},  {"4x3", 7},  {"4x4", 11}, {"4x5", 12}, {"5x4", 12},
             {"5x5", 13}, {"5x7", 14}, {"7x5", 14}, {"6x6", 15}, {"6x9", 16}, {"9x6", 16}};

typedef struct {
    int cells[MOST_CELLS];
    long score;
} Position;

typedef struct {
    int columns, rows, area, winningTile;
    const char *populate;
    Position now, previous;
    int canUndo;
    long best;
    char bestFile[32];
} Game;

static uint64_t randomState;

// SplitMix64.
static int randomBelow(int limit) {
    uint64_t z = randomState += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (z ^ z >> 31) % limit;
}

static uint64_t clockSeed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (now.tv_sec * UINT64_C(1000000000) + now.tv_nsec) ^ (uint64_t)getpid() << 40;
}

static void loadBest(Game *game) {
    FILE *file = fopen(game->bestFile, "r");
    if (file == NULL) return;
    if (fscanf(file, "%ld", &game->best) != 1) game->best = 0;
    fclose(file);
}

static void raiseBest(Game *game) {
    if (game->now.score <= game->best) return;
    game->best = game->now.score;
    FILE *file = fopen(game->bestFile, "w");
    if (file == NULL) return;
    fprintf(file, "%ld\n", game->best);
    fclose(file);
}

static void spawn(Game *game) {
    int empty[MOST_CELLS];
    int count = 0;
    for (int i = 0; i < game->area; i++) {
        if (game->now.cells[i] == 0) empty[count++] = i;
    }
    int place = empty[randomBelow(count)];
    int roll = randomBelow(100);
    game->now.cells[place] = roll < 80 ? 1 : roll < 95 ? 2 : roll < 99 ? 3 : 4;
}

static void start(Game *game) {
    memset(&game->now, 0, sizeof game->now);
    game->canUndo = 0;
    if (game->populate == NULL) {
        spawn(game);
        spawn(game);
    } else {
        for (int i = 0; i < game->area; i++) game->now.cells[i] = strchr(DIGITS, game->populate[i]) - DIGITS;
    }
}

static int placeOf(const Game *game, int key, int line, int fromWall) {
    if (key == 'a') return line * game->columns + fromWall;
    if (key == 'd') return line * game->columns + game->columns - 1 - fromWall;
    if (key == 'w') return fromWall * game->columns + line;
    return (game->rows - 1 - fromWall) * game->columns + line;
}

static Position slide(const Game *game, int key) {
    Position after = {.score = game->now.score};
    int length = key == 'a' || key == 'd' ? game->columns : game->rows;
    for (int line = 0; line < game->area / length; line++) {
        int count = 0;
        int mergeable = 0;
        for (int i = 0; i < length; i++) {
            int tile = game->now.cells[placeOf(game, key, line, i)];
            if (tile == 0) continue;
            if (tile == mergeable) {
                after.cells[placeOf(game, key, line, count - 1)] = tile + 1;
                after.score += 1L << (tile + 1);
                mergeable = 0;
            } else {
                after.cells[placeOf(game, key, line, count++)] = mergeable = tile;
            }
        }
    }
    return after;
}

static void move(Game *game, int key) {
    Position after = slide(game, key);
    if (memcmp(after.cells, game->now.cells, sizeof after.cells) == 0) return;
    game->previous = game->now;
    game->canUndo = 1;
    game->now = after;
    spawn(game);
    raiseBest(game);
}

static void undo(Game *game) {
    if (!game->canUndo) return;
    game->now = game->previous;
    game->canUndo = 0;
}

static int hasWon(const Game *game) {
    for (int i = 0; i < game->area; i++) {
        if (game->now.cells[i] >= game->winningTile) return 1;
    }
    return 0;
}

static int isStuck(const Game *game) {
    const int *cells = game->now.cells;
    for (int i = 0; i < game->area; i++) {
        if (cells[i] == 0) return 0;
        if (i % game->columns > 0 && cells[i] == cells[i - 1]) return 0;
        if (i >= game->columns && cells[i] == cells[i - game->columns]) return 0;
    }
    return 1;
}

static const char *status(const Game *game) {
    if (hasWon(game)) return "won";
    if (isStuck(game)) return "lost";
    return "playing";
}

static void printFrame(const Game *game) {
    for (int i = 0; i < game->area; i++) putchar(DIGITS[game->now.cells[i]]);
    printf(" %ld %ld %s\n", game->now.score, game->best, status(game));
    fflush(stdout);
}

static void play(Game *game) {
    printFrame(game);
    while (!hasWon(game) && !isStuck(game)) {
        int key = getchar();
        int answer = key == 'q' || key == 'r' ? getchar() : 0;
        if (key == EOF || answer == EOF) return;
        if (key == 'w' || key == 'a' || key == 's' || key == 'd') move(game, key);
        if (key == 'u') undo(game);
        if (key == 'r' && answer == 'y') start(game);
        printFrame(game);
        if (key == 'q' && answer == 'y') return;
    }
}

static int chooseSize(Game *game, const char *name) {
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        if (strcmp(name, SIZES[i].name) != 0) continue;
        game->columns = name[0] - '0';
        game->rows = name[2] - '0';
        game->area = game->columns * game->rows;
        game->winningTile = SIZES[i].winningTile;
        snprintf(game->bestFile, sizeof game->bestFile, "best-%s.txt", name);
        return 1;
    }
    return 0;
}

int main(int argc, char *argv[]) {
    Game game = {0};
    if (argc < 2 || !chooseSize(&game, argv[1])) {
        puts("Please enter a valid size");
        return 1;
    }
    if (argc > 2) {
        game.populate = argv[2];
        if ((int)strlen(game.populate) != game.area || (int)strspn(game.populate, DIGITS) != game.area) {
            puts("Please enter a valid populate string");
            return 1;
        }
    }
    randomState = argc > 3 ? strtoull(argv[3], NULL, 10) : clockSeed();
    loadBest(&game);
    start(&game);
    play(&game);
    return 0;
}
