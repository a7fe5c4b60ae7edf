// Reads a count, and then an age and a fare for each rider. Prints what each pays, and a summary.
import java.io.*;

public class Tickets {
    private static final int ADULT = 18;

    static int price(int age, int fare) {
        int paid;
        if (age < 5) paid = 0;
        else if (age < ADULT || age >= 65) paid = fare / 2;
        else paid = fare;
        return paid;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        byte unused = 0;
        int count = Integer.parseInt(in.readLine()), total = 0, dearest = -1;
        for (int i = 0; i < count; i++) {
            String[] words = in.readLine().split(" ");
            int paid = price(Integer.parseInt(words[0]), Integer.parseInt(words[1]));
            System.out.println(paid);
            total += paid;
            if (paid > dearest) dearest = paid;
        }
        String riders = switch (count) {
            case 1 -> " rider";
            default -> " riders";
        };
        System.out.println(count + riders + ", total " + total + ", dearest " + dearest);
    }
}
