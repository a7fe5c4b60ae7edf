package grade;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Ends the process when one test takes too long, and says where it was. It also says who calls System.exit. */
final class Watchdog extends Thread {
    private static final int TICK_MS = 50;
    private static final int MOST_FRAMES = 80;

    private final Events events;
    private final Thread tested = Thread.currentThread();
    private final long cpuLimitMs;
    private final long wallLimitMs;
    private volatile int step;
    private volatile boolean isTiming;

    Watchdog(Events events, long cpuLimitMs, long wallLimitMs) {
        this.events = events;
        this.cpuLimitMs = cpuLimitMs;
        this.wallLimitMs = wallLimitMs;
        setDaemon(true);
        Runtime.getRuntime().addShutdownHook(new Thread(this::reportExit));
    }

    /** The next test, or its set-up, gets the whole limit. */
    void reset(boolean timesIt) {
        isTiming = timesIt;
        step++;
    }

    /** Time spent queueing for a processor is not counted, and nor is the time that Java takes to load classes. */
    @Override
    public void run() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long before = 0, cpuMs = 0, asleepMs = 0, classes = 0;
        for (int timed = -1; ; ) {
            try {
                Thread.sleep(TICK_MS);
            } catch (InterruptedException interruption) {
                continue;
            }
            long now = 0;
            for (long id : threads.getAllThreadIds()) if (id != getId()) now += threads.getThreadCpuTime(id) / 1000000;
            long usedMs = Math.max(0, now - before);
            before = now;
            long classesBefore = classes;
            classes = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
            if (classes != classesBefore) continue;
            boolean isSameStep = timed == step && isTiming;
            timed = step;
            cpuMs = isSameStep ? cpuMs + usedMs : 0;
            asleepMs = isSameStep ? asleepMs + (usedMs <= 1 ? TICK_MS : 0) : 0;
            if (cpuMs > cpuLimitMs) stop("cpu");
            if (cpuMs + asleepMs > wallLimitMs) stop("wall");
        }
    }

    private void stop(String limit) {
        events.send(Map.of("event", "stop", "cause", limit, "stack", framesOf(tested.getStackTrace())));
        isTiming = false;
        // An orderly end lets a coverage agent write what it has seen. A student's own hook must not hold it up.
        new Thread(() -> System.exit(1)).start();
        try {
            Thread.sleep(500);
        } catch (InterruptedException interruption) {
            // It halts all the same.
        }
        Runtime.getRuntime().halt(1);
    }

    private void reportExit() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values())
            for (StackTraceElement frame : stack)
                if (isTiming && frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit"))
                    events.send(Map.of("event", "stop", "cause", "exit", "stack", framesOf(stack)));
    }

    /** The innermost first, without those of Java and JUnit. */
    static List<Map<String, ?>> framesOf(StackTraceElement[] stack) {
        List<Map<String, ?>> frames = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (frame.getModuleName() != null || frame.getFileName() == null || type.startsWith("org.junit.")) continue;
            String folder = type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/');
            Map<String, ?> place = Map.of("file", folder + frame.getFileName(), "line", frame.getLineNumber(), "inFunction", frame.getMethodName());
            if (frames.size() < MOST_FRAMES && !frames.contains(place)) frames.add(place);
        }
        return frames;
    }
}
