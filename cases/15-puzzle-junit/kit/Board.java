/** The 15 puzzle. HANDOUT.md has the rules. */
public class Board {
    /** The way that a tile moves. */
    public enum Direction { UP, DOWN, LEFT, RIGHT }

    public Board(String digits) {
    }

    public boolean slide(Direction direction) {
        throw new UnsupportedOperationException();
    }

    public boolean undo() {
        throw new UnsupportedOperationException();
    }

    public boolean isSolved() {
        throw new UnsupportedOperationException();
    }

    public boolean isSolvable() {
        throw new UnsupportedOperationException();
    }

    /** The 16 digits. */
    @Override
    public String toString() {
        throw new UnsupportedOperationException();
    }
}
