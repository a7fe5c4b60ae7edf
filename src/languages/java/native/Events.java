package grade;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Talks to the grader. Each event starts with a token that only the grader knows, so printed text is never one. */
final class Events {
    private final PrintStream channel = new PrintStream(new FileOutputStream(FileDescriptor.out));
    private final String token;
    /** The lines of standard input that follow the token. */
    final List<String> orders = new ArrayList<>();

    Events() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        token = input.readLine();
        input.lines().forEach(orders::add);
    }

    void send(Map<String, ?> event) {
        channel.print("\n" + token + json(event) + "\n");
        channel.flush();
    }

    private static String json(Object value) {
        if (value instanceof Map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((name, field) -> fields.add(json(name) + ":" + json(field)));
            return fields.toString();
        }
        if (value instanceof List) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : (List<?>) value) items.add(json(item));
            return items.toString();
        }
        if (!(value instanceof String)) return String.valueOf(value);
        StringBuilder text = new StringBuilder("\"");
        for (char one : ((String) value).toCharArray()) {
            if (one >= ' ' && one <= '~' && one != '"' && one != '\\') text.append(one);
            else text.append("\\u").append(Integer.toHexString(0x10000 + one).substring(1));
        }
        return text.append('"').toString();
    }
}
