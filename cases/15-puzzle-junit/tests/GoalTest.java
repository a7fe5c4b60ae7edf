import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class GoalTest {
    @Test
    void isSolvedOnlyWithTheGapLast() {
        assertTrue(new Board("123456789ABCDEF0").isSolved());
        assertFalse(new Board("0123456789ABCDEF").isSolved());
    }

    @Test
    void twoSwappedTilesCannotBeSolved() {
        assertTrue(new Board("123456789ABCDEF0").isSolvable());
        assertFalse(new Board("123456789ABCDFE0").isSolvable());
    }
}
