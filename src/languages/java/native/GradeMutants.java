// The runtime that source/mutate/placer.ts describes. It has a package, as a class in another cannot see one that has none.
package grademutants;

public class GradeMutants extends Thread {
    private static final int MOST_POINTS = 4000;
    private static final String[] SETTINGS = System.getenv("GRADE_MUTANT").split(" ");
    private static final boolean[] CHOSEN = new boolean[MOST_POINTS];
    private static final long MOST_STEPS = SETTINGS[0].equals("0") ? Long.MAX_VALUE : Long.parseLong(SETTINGS[0]);
    private static final byte[] REACHED = new byte[MOST_POINTS];
    private static long steps;

    static {
        for (int at = 1; at < SETTINGS.length; at++) CHOSEN[Integer.parseInt(SETTINGS[at])] = true;
        if (CHOSEN[0]) Runtime.getRuntime().addShutdownHook(new GradeMutants());
    }

    public static void gradeReach(int point) {
        REACHED[point] = (byte) (2 * ++steps > MOST_STEPS ? 2 : 1);
        if (steps <= MOST_STEPS) return;
        new GradeMutants().run();
        System.out.println("endless");
        Runtime.getRuntime().halt(1);
    }

    public static boolean gradeBranch(int point, boolean outcome) {
        gradeReach(outcome ? point : point + 1);
        return outcome;
    }

    public static boolean gradeIs(int mutant) {
        REACHED[mutant] = 1;
        return CHOSEN[mutant];
    }

    public static boolean gradePick(int mutant, boolean own, boolean other) {
        return own != other && gradeIs(mutant) ? other : own;
    }

    @Override
    public void run() {
        StringBuilder line = new StringBuilder("\ngrade-reached ").append(steps).append(' ');
        for (byte mark : REACHED) line.append(mark);
        System.err.println(line);
    }
}
