// The runtime that source/mutate/placer.ts describes. It has a package, as a class in another cannot see one that has none.
package grademutants;

public class GradeMutants extends Thread {
    private static final int MOST_POINTS = 4000;
    private static final String[] SETTINGS = System.getenv("GRADE_MUTANT").split(" ");
    private static final int CHOSEN = Integer.parseInt(SETTINGS[0]);
    private static final long MOST_STEPS = Long.parseLong(SETTINGS[1]);
    private static final boolean[] REACHED = new boolean[MOST_POINTS];
    private static long steps;

    static {
        if (CHOSEN == 0) Runtime.getRuntime().addShutdownHook(new GradeMutants());
    }

    public static void gradeReach(int point) {
        REACHED[point] = true;
        if (++steps <= MOST_STEPS || CHOSEN == 0) return;
        System.out.println("endless");
        Runtime.getRuntime().halt(1);
    }

    public static boolean gradeBranch(int point, boolean outcome) {
        gradeReach(outcome ? point : point + 1);
        return outcome;
    }

    public static boolean gradeIs(int mutant) {
        REACHED[mutant] = true;
        return mutant == CHOSEN;
    }

    public static boolean gradePick(int mutant, boolean own, boolean other) {
        return own != other && gradeIs(mutant) ? other : own;
    }

    @Override
    public void run() {
        StringBuilder line = new StringBuilder("\ngrade-reached ").append(steps).append(' ');
        for (boolean isReached : REACHED) line.append(isReached ? '1' : '0');
        System.err.println(line);
    }
}
