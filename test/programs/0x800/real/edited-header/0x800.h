/* 0x800.h, edited: bool return types and structs for the game and its undo stack. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdbool.h>
#include <math.h>

#define SIZE            4
#define DEBUG           0
#define TEXT_ONLY       0   /* set to 1 before testing */

#define TRUE            1
#define FALSE           0

#define KEYBOARD_LEFT   'a'
#define KEYBOARD_RIGHT  'd'
#define KEYBOARD_UP     'w'
#define KEYBOARD_DOWN   's'

#define MAX_TILE_LEN    6

typedef char* cell;
typedef cell** Board;

typedef struct _point
{
    int y;
    int x;
} Point;

typedef struct _stack
{
    Board* items;
    int used;
    int room;
} Stack;

/* given */
void ignoreThisFunction1(Board b, int seed, int size, int debug, int textonly);
void ignoreThisFunction2(Board b);
void ignoreThisFunction3(Board b);
void drawBoard(Board b);
void printfGame(char* text);
void addRandom(Board b);
int gameEnded(Board b);
char getcharX(void);
void setAntiCrashMode(int on);
int getSeed(int argc, char* argv[]);

/* mine */
Board newBoard(void);
void freeBoard(Board b);
bool populateBoard(Board b, int argc, char* argv[]);
bool moveLeft(Board b);
bool moveRight(Board b);
bool moveUp(Board b);
bool moveDown(Board b);
Board copy_board(Board b);
bool push_tiles(Board b, Point dir);
void stack_push(Stack* s, Board b);
void stack_empty(Stack* s);
