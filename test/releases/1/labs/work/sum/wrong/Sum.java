public class Sum { static int twice(int n) { return n * n; } }
