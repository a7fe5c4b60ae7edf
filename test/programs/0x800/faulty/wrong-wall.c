// fault: wrong-wall
// loses: 2
// Right and down read their lines backwards and write them forwards, so the result lies at the opposite wall.

#define OWN_WRITE_LINE
#include "base.inc"

void writeLine(Board board, int direction, int number, cell line[]) {
    for (int i = 0; i < SIZE; i++) {
        if (direction == LEFT || direction == RIGHT) {
            board[number][i] = line[i];
        } else {
            board[i][number] = line[i];
        }
    }
}
