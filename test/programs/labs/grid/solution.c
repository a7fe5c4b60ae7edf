// Reads a grid of heights. Prints each column's total, and how many cells are above both the one to the north and the one to the west.
#include <stdio.h>

int count_rises(int grid[10][10], int rows, int cols) {
    int rises = 0;
    for (int r = 1; r < rows; r++) {
        for (int c = 1; c < cols; c++) {
            if (grid[r][c] > grid[r - 1][c] && grid[r][c] > grid[r][c - 1]) {
                rises++;
            }
        }
    }
    return rises;
}

int main(void) {
    int rows, cols;
    int grid[10][10];
    scanf("%d %d", &rows, &cols);
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            scanf("%d", &grid[r][c]);
        }
    }
    int col = 0;
    while (col < cols) {
        int total = 0;
        for (int r = 0; r < rows; r++) {
            total = total + grid[r][col];
        }
        printf("Column %d: %d\n", col + 1, total);
        col++;
    }
    printf("Rises: %d\n", count_rises(grid, rows, cols));
    return 0;
}
