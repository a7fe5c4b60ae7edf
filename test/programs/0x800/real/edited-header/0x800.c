/* Right. Builds only with the header beside it, which leaves TEXT_ONLY at 0. */

#include "0x800.h"

int main(int argc, char* argv[])
{
    Stack past = { NULL, 0, 0 };
    bool done = false;

    setAntiCrashMode(TRUE);
    Board b = newBoard();
    ignoreThisFunction1(b, getSeed(argc, argv), SIZE, DEBUG, TEXT_ONLY);
    if (populateBoard(b, argc, argv) == false)
    {
        addRandom(b);
        addRandom(b);
    }
    drawBoard(b);
    ignoreThisFunction2(b);

    while (!done)
    {
        bool changed = false;
        Board old = copy_board(b);

        switch (getcharX())
        {
            case KEYBOARD_LEFT:  changed = moveLeft(b);  break;
            case KEYBOARD_RIGHT: changed = moveRight(b); break;
            case KEYBOARD_UP:    changed = moveUp(b);    break;
            case KEYBOARD_DOWN:  changed = moveDown(b);  break;
            case 'u':
                if (past.used > 0)
                {
                    freeBoard(b);
                    b = past.items[--past.used];
                }
                break;
            case 'r':
                printfGame("Start again? y/n");
                if (getcharX() == 'y')
                {
                    stack_empty(&past);
                    freeBoard(b);
                    b = newBoard();
                    if (populateBoard(b, argc, argv) == false)
                    {
                        addRandom(b);
                        addRandom(b);
                    }
                }
                break;
            case 'q':
                printfGame("Really quit? y/n");
                done = (getcharX() == 'y');
                break;
        }

        if (changed)
        {
            stack_push(&past, old);
            addRandom(b);
            done = gameEnded(b);
        }
        else
        {
            freeBoard(old);
        }
        drawBoard(b);
        ignoreThisFunction2(b);
    }

    stack_empty(&past);
    freeBoard(b);
    ignoreThisFunction3(b);
    return EXIT_SUCCESS;
}

int getSeed(int argc, char* argv[])
{
    if (argc == 3)
        return atoi(argv[2]);
    return 0;
}

Board newBoard(void)
{
    Board b = calloc(SIZE, sizeof(cell*));
    for (int y = 0; y < SIZE; ++y)
        b[y] = calloc(SIZE, sizeof(cell));
    return b;
}

void freeBoard(Board b)
{
    for (int y = 0; y < SIZE; ++y)
    {
        for (int x = 0; x < SIZE; ++x)
            free(b[y][x]);
        free(b[y]);
    }
    free(b);
}

Board copy_board(Board b)
{
    Board copy = newBoard();
    for (int y = 0; y < SIZE; ++y)
        for (int x = 0; x < SIZE; ++x)
            if (b[y][x])
                copy[y][x] = strcpy(malloc(MAX_TILE_LEN), b[y][x]);
    return copy;
}

bool populateBoard(Board b, int argc, char* argv[])
{
    if (argc < 2)
        return false;
    if (strlen(argv[1]) != SIZE * SIZE)
    {
        puts("Please enter a valid populate string");
        freeBoard(b);
        exit(EXIT_FAILURE);
    }
    for (int n = 0; n < SIZE * SIZE; ++n)
    {
        char digit[2] = { argv[1][n], '\0' };
        int power = strtol(digit, NULL, 12);
        if (power > 0)
        {
            b[n / SIZE][n % SIZE] = malloc(MAX_TILE_LEN);
            sprintf(b[n / SIZE][n % SIZE], "%#x", 1 << power);
        }
    }
    return true;
}

static bool on_board(Point p)
{
    return p.y >= 0 && p.y < SIZE && p.x >= 0 && p.x < SIZE;
}

/* Walks each tile as far as it goes, starting with the tiles nearest the wall. */
bool push_tiles(Board b, Point dir)
{
    bool locked[SIZE][SIZE] = { { false } };
    bool changed = false;

    for (int n = 0; n < SIZE * SIZE; ++n)
    {
        int index = (dir.y + dir.x < 0) ? n : SIZE * SIZE - 1 - n;
        Point at = { index / SIZE, index % SIZE };

        while (b[at.y][at.x] && !locked[at.y][at.x])
        {
            Point to = { at.y + dir.y, at.x + dir.x };
            if (!on_board(to))
                break;

            if (b[to.y][to.x] == NULL)
            {
                b[to.y][to.x] = b[at.y][at.x];
            }
            else if (!locked[to.y][to.x] && !strcmp(b[to.y][to.x], b[at.y][at.x]))
            {
                unsigned value;
                sscanf(b[at.y][at.x], "%x", &value);
                sprintf(b[to.y][to.x], "%#x", value * 2);
                free(b[at.y][at.x]);
                locked[to.y][to.x] = true;
            }
            else
            {
                break;
            }
            b[at.y][at.x] = NULL;
            at = to;
            changed = true;
        }
    }
    return changed;
}

bool moveLeft(Board b)  { return push_tiles(b, (Point){ 0, -1 }); }
bool moveRight(Board b) { return push_tiles(b, (Point){ 0, 1 }); }
bool moveUp(Board b)    { return push_tiles(b, (Point){ -1, 0 }); }
bool moveDown(Board b)  { return push_tiles(b, (Point){ 1, 0 }); }

void stack_push(Stack* s, Board b)
{
    if (s->used == s->room)
    {
        s->room = s->room * 2 + 8;
        s->items = realloc(s->items, s->room * sizeof(Board));
    }
    s->items[s->used++] = b;
}

void stack_empty(Stack* s)
{
    while (s->used > 0)
        freeBoard(s->items[--s->used]);
    free(s->items);
    s->items = NULL;
    s->room = 0;
}
