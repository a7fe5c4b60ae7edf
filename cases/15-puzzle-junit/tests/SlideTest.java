import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlideTest {
    @Test
    void showsItsDigits() {
        assertEquals("1234506789ABCDEF", new Board("1234506789ABCDEF").toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1230", "123456789ABCDEFF"})
    void refusesWhatIsNoBoard(String digits) {
        assertThrows(IllegalArgumentException.class, () -> new Board(digits));
    }

    @ParameterizedTest
    @CsvSource({"UP, 1234596780ABCDEF", "DOWN, 1034526789ABCDEF", "LEFT, 1234560789ABCDEF", "RIGHT, 1234056789ABCDEF"})
    void movesTheTileIntoTheGap(Board.Direction direction, String after) {
        Board board = new Board("1234506789ABCDEF");
        assertTrue(board.slide(direction));
        assertEquals(after, board.toString());
    }

    @Test
    void noTileComesFromBelowTheBoard() {
        Board board = new Board("123456789ABCD0EF");
        assertFalse(board.slide(Board.Direction.UP));
        assertEquals("123456789ABCD0EF", board.toString());
    }

    @Test
    void noTileComesFromTheNextRow() {
        Board board = new Board("1230456789ABCDEF");
        assertFalse(board.slide(Board.Direction.LEFT));
        assertEquals("1230456789ABCDEF", board.toString());
    }
}
