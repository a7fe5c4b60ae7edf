import java.util.Arrays;

/** The 15 puzzle. HANDOUT.md has the rules. */
public class Board {
    /** The way that a tile moves. */
    public enum Direction { UP, DOWN, LEFT, RIGHT }

    private static final int SIDE = 4;
    private static final char GAP = '0';
    private static final String DIGITS = "0123456789ABCDEF";
    private static final String SOLVED = "123456789ABCDEF0";

    private String tiles;
    private String before;

    public Board(String digits) {
        char[] sorted = digits.toCharArray();
        Arrays.sort(sorted);
        if (!new String(sorted).equals(DIGITS)) {
            throw new IllegalArgumentException("A board holds each digit once");
        }
        tiles = digits;
    }

    public boolean slide(Direction direction) {
        int gap = tiles.indexOf(GAP);
        int row = gap / SIDE + step(direction, Direction.UP, Direction.DOWN);
        int column = gap % SIDE + step(direction, Direction.LEFT, Direction.RIGHT);
        if (row < 0 || row >= SIDE || column < 0 || column >= SIDE) {
            return false;
        }
        char[] cells = tiles.toCharArray();
        cells[gap] = cells[row * SIDE + column];
        cells[row * SIDE + column] = GAP;
        before = tiles;
        tiles = new String(cells);
        return true;
    }

    /** The tile that moves lies on the other side of the gap. */
    private static int step(Direction direction, Direction back, Direction forward) {
        if (direction == back) {
            return 1;
        }
        return direction == forward ? -1 : 0;
    }

    public boolean undo() {
        if (before == null) {
            return false;
        }
        tiles = before;
        before = null;
        return true;
    }

    public boolean isSolved() {
        return tiles.equals(SOLVED);
    }

    public boolean isSolvable() {
        int sum = SIDE - tiles.indexOf(GAP) / SIDE;
        for (int first = 0; first < tiles.length(); first++) {
            for (int second = first + 1; second < tiles.length(); second++) {
                if (tiles.charAt(second) != GAP && tiles.charAt(second) < tiles.charAt(first)) {
                    sum++;
                }
            }
        }
        return sum % 2 == 1;
    }

    /** The 16 digits. */
    @Override
    public String toString() {
        return tiles;
    }
}
