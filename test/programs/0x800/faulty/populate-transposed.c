// fault: populate-transposed
// loses: 1
// The row and the column are the wrong way round.

#define OWN_FILL_BOARD
#include "base.inc"

void fillBoard(Board board, char *text) {
    for (int i = 0; i < CELLS && text[i] != '\0'; i++) {
        board[i % SIZE][i / SIZE] = newTile(digitValue(text[i]));
    }
}
