package grade;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs JUnit 4 and 5 tests through JUnit's own launcher, and tells the grader of each. src/project/events.ts has the events.
 *
 * Arguments: the folder of test classes, and one test's limits on processor time and on time, in milliseconds. The orders
 * are the tests to run; with none, it runs all.
 */
public final class RunTests implements TestExecutionListener {
    private static final int MOST_TEXT = 2000;

    private final Events events = new Events();
    private final Orders orders = new Orders(events.orders);
    private final Watchdog watchdog;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream() {
        @Override
        public void write(int one) {
            if (size() < MOST_TEXT) super.write(one);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            if (size() < MOST_TEXT) super.write(bytes, from, Math.min(length, MOST_TEXT));
        }
    };
    private TestPlan plan;

    private RunTests(long cpuMs, long wallMs) throws IOException {
        watchdog = new Watchdog(events, cpuMs, wallMs);
    }

    public static void main(String[] args) throws IOException {
        new RunTests(Long.parseLong(args[1]), Long.parseLong(args[2])).run(Path.of(args[0]));
        System.exit(0);
    }

    private void run(Path classes) {
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        System.setErr(System.out);
        Runtime.getRuntime().addShutdownHook(new Thread(this::sendCoverage));
        watchdog.reset(true);
        watchdog.start();
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                // A class that cannot be loaded must not stop the others.
                .configurationParameter("junit.platform.discovery.listener.default", "logging");
        if (events.orders.isEmpty()) request.selectors(DiscoverySelectors.selectClasspathRoots(Set.of(classes)));
        request.selectors(orders.selectors()).filters(orders);
        events.send(Map.of("event", "ready"));
        try {
            LauncherFactory.create().execute(request.build(), this);
            events.send(Map.of("event", "done"));
        } catch (OutOfMemoryError error) {
            // Java throws this too when it is refused another thread.
            String cause = String.valueOf(error.getMessage()).contains("native thread") ? "processes" : "memory";
            events.send(Map.of("event", "stop", "cause", cause, "stack", Watchdog.framesOf(error.getStackTrace())));
        } catch (Throwable error) {
            events.send(Map.of("event", "end", "id", "", "status", "failed", "failure", failureOf(error)));
        }
        watchdog.reset(false);
    }

    private void sendCoverage() {
        try {
            Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
            Object data = Class.forName("org.jacoco.agent.rt.IAgent").getMethod("getExecutionData", boolean.class).invoke(agent, false);
            events.send(Map.of("event", "coverage", "data", Base64.getEncoder().encodeToString((byte[]) data)));
        } catch (ReflectiveOperationException noAgent) {
            // Coverage was not asked for.
        }
    }

    @Override
    public void testPlanExecutionStarted(TestPlan testPlan) {
        plan = testPlan;
        for (TestIdentifier engine : plan.getRoots()) announce(engine);
    }

    private void announce(TestIdentifier test) {
        boolean isLast = plan.getChildren(test).isEmpty() && !plan.getRoots().contains(test);
        if (isLast) dynamicTestRegistered(test);
        for (TestIdentifier child : plan.getChildren(test)) announce(child);
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        Map<String, Object> event = new HashMap<>(Map.of("event", "found", "id", orders.idOf(test.getUniqueId()), "title", test.getDisplayName()));
        for (TestIdentifier one = test; one != null && !event.containsKey("method"); one = plan.getParent(one).orElse(null)) {
            if (!(one.getSource().orElse(null) instanceof MethodSource)) continue;
            MethodSource source = (MethodSource) one.getSource().get();
            event.putAll(Map.of("holder", source.getClassName(), "method", source.getMethodName()));
            event.put("definedIn", definerOf(source));
        }
        events.send(event);
    }

    private static String definerOf(MethodSource source) {
        try {
            return source.getJavaMethod().getDeclaringClass().getName();
        } catch (RuntimeException notFound) {
            return source.getClassName();
        }
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        printed.reset();
        events.send(Map.of("event", "begin", "id", orders.idOf(test.getUniqueId())));
        watchdog.reset(true);
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        events.send(Map.of("event", "end", "id", orders.idOf(test.getUniqueId()), "status", "skipped"));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String status = List.of("passed", "skipped", "failed").get(result.getStatus().ordinal());
        Map<String, Object> event = new HashMap<>(Map.of("event", "end", "id", orders.idOf(test.getUniqueId()), "status", status));
        result.getThrowable().ifPresent(error -> event.put("failure", failureOf(error)));
        events.send(event);
        watchdog.reset(true);
    }

    private Map<String, ?> failureOf(Throwable thrown) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable one = thrown; one != null && !chain.contains(one); one = one.getCause()) chain.add(0, one);
        List<Map<String, ?>> stack = new ArrayList<>();
        for (Throwable one : chain) stack.addAll(Watchdog.framesOf(one.getStackTrace()));
        boolean isAssertion = thrown instanceof AssertionError;
        Throwable error = isAssertion ? thrown : chain.get(0);
        String message = error.getMessage() == null ? "" : error.getMessage();
        return Map.of(
                "name", error.getClass().getSimpleName(), "message", message.substring(0, Math.min(message.length(), MOST_TEXT)),
                "isAssertion", isAssertion, "stack", stack, "printed", printed.toString(StandardCharsets.UTF_8));
    }
}
