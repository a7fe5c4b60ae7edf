import java.util.Scanner;

public class Solution {
    static int countRises(int[][] grid, int rows, int cols) {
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

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int rows = scanner.nextInt();
        int cols = scanner.nextInt();
        int[][] grid = new int[rows][cols];
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                grid[r][c] = scanner.nextInt();
            }
        }
        int col = 0;
        while (col < cols) {
            int total = 0;
            for (int r = 0; r < rows; r++) {
                total = total + grid[r][col];
            }
            System.out.println("Column " + (col + 1) + ": " + total);
            col++;
        }
        System.out.println("Rises: " + countRises(grid, rows, cols));
    }
}
