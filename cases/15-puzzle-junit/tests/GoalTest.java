import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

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

    @ParameterizedTest
    @MethodSource("scrambledBoards")
    void tellsScrambledBoardsApart(String digits, boolean isSolvable) {
        assertEquals(isSolvable, new Board(digits).isSolvable());
    }

    static Stream<Arguments> scrambledBoards() {
        return Stream.of(Arguments.of("123456789AB0DEFC", true), Arguments.of("0123456789ABCDEF", false));
    }
}
