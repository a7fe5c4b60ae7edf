import java.util.Scanner;

public class Largest {
    static int largest(int[] numbers) {
        int best = 0;
        for (int number : numbers) {
            if (number > best) {
                best = number;
            }
        }
        best = numbers[1] > best ? numbers[1] : best; // fails here
        return best;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Size of the list: ");
        int[] numbers = new int[input.nextInt()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = input.nextInt();
        }
        System.out.println(largest(numbers));
    }
}
