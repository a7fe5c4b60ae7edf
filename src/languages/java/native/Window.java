package grade;

import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;

/**
 * Starts a program on the present display, and takes a picture of its window before and after the arrow keys.
 *
 * Arguments: how many seconds to wait for a window, and the command.
 */
public final class Window {
    private static final Pattern GEOMETRY = Pattern.compile("WINDOW=(\\d+)\\s+X=(-?\\d+)\\s+Y=(-?\\d+)\\s+WIDTH=(\\d+)\\s+HEIGHT=(\\d+)");
    /** What xdotool prints for X's None and PointerRoot. */
    private static final List<String> NO_WINDOW = List.of("", "0", "1");
    private static final int SMALLEST_SIDE = 30;
    private static final int LOOK_MS = 250;
    private static final int MOST_LOOKS = 12;
    private static final int MOST_LOG_BYTES = 20000;

    private final Rectangle screen = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
    private String largest;

    public static void main(String[] args) throws Exception {
        Events events = new Events();
        Window window = new Window();
        Robot robot = new Robot();
        File log = File.createTempFile("window", ".log");
        events.send(Map.of("event", "ready"));
        Process program = new ProcessBuilder(Arrays.copyOfRange(args, 1, args.length))
                .redirectErrorStream(true).redirectOutput(log).start();
        program.getOutputStream().close();

        Rectangle area = null;
        for (int look = 0; area == null && program.isAlive() && look * LOOK_MS < 1000 * Integer.parseInt(args[0]); look++) {
            Thread.sleep(LOOK_MS);
            area = window.find();
        }
        BufferedImage before = area == null ? null : window.settled(robot);
        if (before != null) {
            window.focus();
            before = window.settled(robot);
        }
        if (before != null) {
            events.send(Map.of("event", "picture", "png", png(before)));
            xdotool("key", "--delay", "300", "Left", "Up", "Right", "Down");
            BufferedImage after = window.settled(robot);
            if (after != null) events.send(Map.of("event", "picture", "png", png(after)));
        }
        byte[] printed = Files.newInputStream(log.toPath()).readNBytes(MOST_LOG_BYTES);
        events.send(Map.of("event", "done", "isRunning", program.isAlive(), "printed", new String(printed, StandardCharsets.UTF_8)));
        program.destroyForcibly();
        System.exit(0);
    }

    /** Swing takes the focus itself, for an unseen window of its own, and hears no key if it is moved from there. */
    private void focus() throws IOException {
        String holder = xdotool("getwindowfocus", "-f").trim();
        if (NO_WINDOW.contains(holder)) xdotool("windowfocus", largest);
        xdotool("mousemove", "--window", largest, "2", "2", "sleep", "0.3");
    }

    /** The part of the screen that windows cover, or null. With no window manager, nothing else is on it. */
    private Rectangle find() throws Exception {
        String listed = xdotool("search", "--maxdepth", "1", "--onlyvisible", "--name", "", "getwindowgeometry", "--shell", "%@");
        Rectangle all = null;
        int most = 0;
        // The first is the screen itself.
        Matcher found = GEOMETRY.matcher(listed);
        for (found.find(); !found.hitEnd() && found.find(); ) {
            int[] numbers = new int[4];
            Arrays.setAll(numbers, at -> Integer.parseInt(found.group(at + 2)));
            Rectangle area = new Rectangle(numbers[0], numbers[1], numbers[2], numbers[3]).intersection(screen);
            if (Math.min(area.width, area.height) < SMALLEST_SIDE) continue;
            all = all == null ? area : all.union(area);
            if (area.width * area.height > most) largest = found.group(1);
            most = Math.max(most, area.width * area.height);
        }
        return all;
    }

    /** Waits until something is drawn and stands still, or has moved for a while. Null if the window has closed. */
    private BufferedImage settled(Robot robot) throws Exception {
        BufferedImage picture = null;
        int[] earlier = null;
        for (int look = 0, drawn = 0; look < MOST_LOOKS && drawn < MOST_LOOKS / 3; look++) {
            Thread.sleep(LOOK_MS);
            Rectangle area = find();
            if (area == null) return null;
            picture = robot.createScreenCapture(area);
            int[] pixels = picture.getRGB(0, 0, area.width, area.height, null, 0, area.width);
            if (Arrays.stream(pixels).allMatch(pixel -> pixel == pixels[0])) continue;
            if (Arrays.equals(pixels, earlier)) break;
            earlier = pixels;
            drawn++;
        }
        return picture;
    }

    private static String png(BufferedImage picture) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(picture, "png", bytes);
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private static String xdotool(String... words) throws IOException {
        List<String> command = new ArrayList<>(List.of("xdotool"));
        command.addAll(List.of(words));
        Process tool = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
        return new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
