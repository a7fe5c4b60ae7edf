// fault: memory-leak
// loses: 0
// The column counter is never reset, so only the first row's cells are freed.

#define OWN_FREE_BOARD
#include "base.inc"

void freeBoard(Board board) {
    int row = 0;
    int column = 0;
    while (row < SIZE) {
        while (column < SIZE) {
            free(board[row][column]);
            column++;
        }
        free(board[row]);
        row++;
    }
    free(board);
}
