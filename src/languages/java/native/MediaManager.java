package com.sun.media.jfxmedia;

import com.sun.media.jfxmedia.events.MediaErrorListener;
import com.sun.media.jfxmedia.locator.Locator;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.List;

/**
 * Takes the place of JavaFX's class of this name, with players that do nothing. Debian's JavaFX cannot decode MP3 or MP4,
 * and a game that starts with music would stop before its window opened.
 */
public final class MediaManager {
    public static String[] getSupportedContentTypes() {
        return new String[0];
    }

    public static boolean canPlayContentType(String type) {
        return true;
    }

    public static boolean canPlayProtocol(String protocol) {
        return true;
    }

    public static MetadataParser getMetadataParser(Locator locator) {
        return idle(MetadataParser.class);
    }

    public static MediaPlayer getPlayer(Locator locator) {
        return idle(MediaPlayer.class);
    }

    public static void addMediaErrorListener(MediaErrorListener listener) {}

    public static void removeMediaErrorListener(MediaErrorListener listener) {}

    public static void registerMediaPlayerForDispose(Object owner, MediaPlayer player) {}

    public static List<MediaPlayer> getAllMediaPlayers() {
        return List.of();
    }

    /** Each of its methods returns 0, null or another such object. */
    private static <Kind> Kind idle(Class<Kind> kind) {
        return kind.cast(Proxy.newProxyInstance(kind.getClassLoader(), new Class<?>[] {kind}, (self, method, args) -> {
            Class<?> result = method.getReturnType();
            if (result == void.class) return null;
            return result.isInterface() ? idle(result) : Array.get(Array.newInstance(result, 1), 0);
        }));
    }
}
