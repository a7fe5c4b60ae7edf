import org.junit.*;
import org.junit.runners.Parameterized;

@org.junit.runner.RunWith(Parameterized.class)
public class SumTest {
  @Parameterized.Parameters public static Object[] data() { return new Object[] {2, 3}; }
  @Parameterized.Parameter public int n;
  @Test public void doubles() { Assert.assertEquals(n + n, Sum.twice(n)); }
}
