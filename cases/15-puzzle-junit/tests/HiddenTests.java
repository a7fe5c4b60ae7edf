import static org.junit.jupiter.api.Assertions.*;

import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

// A file that holds a hidden test stays with the teacher, so these have one of their own.
class HiddenTests {
    static Stream<Arguments> scrambledBoards() {
        return Stream.of(Arguments.of("123456789AB0DEFC", true), Arguments.of("0123456789ABCDEF", false));
    }

    @Nested
    class UndoTest {
        @Test
        void aBlockedMoveKeepsTheUndo() {
            Board board = new Board("123456789ABCDEF0");
            board.slide(Board.Direction.RIGHT);
            board.slide(Board.Direction.UP);
            assertTrue(board.undo());
            assertEquals("123456789ABCDEF0", board.toString());
        }
    }

    @Nested
    class GoalTest {
        @ParameterizedTest
        @MethodSource("HiddenTests#scrambledBoards")
        void tellsScrambledBoardsApart(String digits, boolean isSolvable) {
            assertEquals(isSolvable, new Board(digits).isSolvable());
        }
    }
}
