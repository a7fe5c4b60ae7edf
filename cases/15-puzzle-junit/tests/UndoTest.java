import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class UndoTest {
    private final Board board = new Board("123456789ABCDEF0");

    @Test
    void aNewBoardHasNothingToUndo() {
        assertFalse(board.undo());
    }

    @Test
    void takesBackOneMoveOnly() {
        board.slide(Board.Direction.RIGHT);
        board.slide(Board.Direction.RIGHT);
        assertTrue(board.undo());
        assertEquals("123456789ABCDE0F", board.toString());
        assertFalse(board.undo());
    }
}
