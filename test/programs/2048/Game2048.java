import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** The classic 2048 in text: {@code java Game2048 [POPULATE [SEED]]}. Cells hold exponents, and 0 when empty. */
public class Game2048 {
    private static final int SIDE = 4;
    private static final int WINNING_TILE = 11;

    private final String populate;
    private final Random random;
    private int[] cells;
    private long score;
    private boolean finished;

    Game2048(String populate, Random random) {
        this.populate = populate;
        this.random = random;
        start();
    }

    private void start() {
        cells = new int[SIDE * SIDE];
        score = 0;
        if (populate == null) {
            spawn();
            spawn();
        } else {
            Arrays.setAll(cells, i -> Character.digit(populate.charAt(i), 36));
        }
    }

    private void spawn() {
        List<Integer> empty = new ArrayList<>();
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] == 0) empty.add(i);
        }
        int place = empty.get(random.nextInt(empty.size()));
        cells[place] = random.nextInt(10) == 0 ? 2 : 1;
    }

    private static int place(int key, int line, int fromWall) {
        return switch (key) {
            case 'a' -> line * SIDE + fromWall;
            case 'd' -> line * SIDE + SIDE - 1 - fromWall;
            case 'w' -> fromWall * SIDE + line;
            default -> (SIDE - 1 - fromWall) * SIDE + line;
        };
    }

    private void move(int key) {
        int[] after = new int[cells.length];
        long points = 0;
        for (int line = 0; line < SIDE; line++) {
            int count = 0;
            boolean justMerged = false;
            for (int i = 0; i < SIDE; i++) {
                int tile = cells[place(key, line, i)];
                if (tile == 0) continue;
                if (count > 0 && !justMerged && after[place(key, line, count - 1)] == tile) {
                    after[place(key, line, count - 1)] = tile + 1;
                    points += 1L << (tile + 1);
                    justMerged = true;
                } else {
                    after[place(key, line, count++)] = tile;
                    justMerged = false;
                }
            }
        }
        if (Arrays.equals(after, cells)) return;
        cells = after;
        score += points;
        spawn();
    }

    private boolean isStuck() {
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] == 0) return false;
            if (i % SIDE > 0 && cells[i] == cells[i - 1]) return false;
            if (i >= SIDE && cells[i] == cells[i - SIDE]) return false;
        }
        return true;
    }

    private String status() {
        if (Arrays.stream(cells).anyMatch(tile -> tile >= WINNING_TILE)) return "won";
        return isStuck() ? "lost" : "playing";
    }

    private void printFrame() {
        StringBuilder frame = new StringBuilder();
        for (int tile : cells) frame.append(Character.toUpperCase(Character.forDigit(tile, 36)));
        System.out.println(frame.append(' ').append(score).append(' ').append(status()));
    }

    private void play() throws IOException {
        printFrame();
        while (!finished && !isStuck()) {
            int key = System.in.read();
            int answer = key == 'q' || key == 'r' ? System.in.read() : 0;
            if (key < 0 || answer < 0) return;
            if ("wasd".indexOf(key) >= 0) move(key);
            if (key == 'r' && answer == 'y') start();
            if (key == 'q' && answer == 'y') finished = true;
            printFrame();
        }
    }

    public static void main(String[] args) throws IOException {
        String populate = args.length > 0 ? args[0] : null;
        if (populate != null && !populate.matches("[0-9A-Z]{16}")) {
            System.out.println("Please enter a valid populate string");
            System.exit(1);
        }
        Random random = args.length > 1 ? new Random(args[1].hashCode()) : new Random();
        new Game2048(populate, random).play();
    }
}
