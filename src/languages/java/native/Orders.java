package grade;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * The tests that the grader asks for, as `orderFor` in src/project/test-runs.ts writes them. An id of JUnit 4 may hold the
 * student's own values, so such a test is known by its place among the runs of its method.
 */
final class Orders implements PostDiscoveryFilter {
    private static final class Order {
        final String id;
        final UniqueId.Segment topClass;
        final String method;
        final boolean isByPlace;
        final int position;
        final int runs;

        Order(String line) {
            String[] fields = line.split("\t", -1);
            id = fields[0];
            topClass = UniqueId.parse(id).getSegments().get(1);
            method = topClass.getValue() + " " + fields[1] + " " + fields[2];
            isByPlace = topClass.getType().equals("runner") && !fields[2].isEmpty() && !fields[4].isEmpty();
            position = isByPlace ? Integer.parseInt(fields[3]) : 0;
            runs = isByPlace ? Integer.parseInt(fields[4]) : 0;
        }
    }

    private final List<Order> orders = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<String, String> knownAs = new HashMap<>();

    Orders(List<String> lines) {
        for (String line : lines) orders.add(new Order(line));
    }

    /** Newer versions of JUnit run nothing if one test that is asked for is not there. */
    List<DiscoverySelector> selectors() {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Order order : orders) {
            String topClass = order.topClass.getValue();
            if (Orders.class.getResource("/" + topClass.replace('.', '/') + ".class") == null) continue;
            DiscoverySelector selector =
                    order.isByPlace ? DiscoverySelectors.selectClass(topClass) : DiscoverySelectors.selectUniqueId(order.id);
            if (!selectors.contains(selector)) selectors.add(selector);
        }
        return selectors;
    }

    @Override
    public FilterResult apply(TestDescriptor test) {
        String id = test.getUniqueId().toString();
        List<UniqueId.Segment> segments = test.getUniqueId().getSegments();
        if (orders.isEmpty() || segments.size() < 2 || !test.getChildren().isEmpty()) return FilterResult.includedIf(true);
        Object source = test.getSource().orElse(null);
        String method = source instanceof MethodSource
                ? segments.get(1).getValue() + " " + ((MethodSource) source).getClassName() + " " + ((MethodSource) source).getMethodName()
                : "";
        int position = counts.merge(segments.get(0).getValue() + method, 1, Integer::sum) - 1;
        for (Order order : orders) {
            if (!order.topClass.equals(segments.get(1))) continue;
            if (order.isByPlace && order.method.equals(method) && order.position == Math.min(position, order.runs - 1)) {
                knownAs.put(id, order.id);
                return FilterResult.includedIf(true);
            }
            if (!order.isByPlace && (order.id + "/").startsWith(id + "/")) return FilterResult.includedIf(true);
        }
        return FilterResult.includedIf(false);
    }

    /** The id that the grader knows a test by. */
    String idOf(String ownId) {
        return knownAs.getOrDefault(ownId, ownId);
    }
}
