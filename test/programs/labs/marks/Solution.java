import java.util.Scanner;

public class Solution {
    static int bestOf(int[] marks) {
        int best = 0;
        for (int i = 1; i < marks.length; i++) {
            if (marks[i] > marks[best]) {
                best = i;
            }
        }
        return best;
    }

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        int count = scanner.nextInt();
        int[] marks = new int[count];
        int total = 0;
        int passes = 0;
        for (int i = 0; i < count; i++) {
            marks[i] = scanner.nextInt();
            total += marks[i];
            if (marks[i] >= 50 && marks[i] < 85) {
                passes++;
            }
        }
        int best = bestOf(marks);
        System.out.println("Best: student " + (best + 1) + " with " + marks[best]);
        System.out.println("Passes: " + passes);
        System.out.println("Mean: " + total / count);
    }
}
