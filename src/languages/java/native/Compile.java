package grade;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Runs javac on a project's code and then on its tests, and builds all that can be built. A file of code with an
 * error is left out. A method of a test with an error is made to throw, so that the other tests of its class still run.
 *
 * Arguments: the class path, a folder that holds the folders "code" and "tests", and the jars that may hold annotation
 * processors. The orders are class files of the code that the tests must not see, as they would take the place
 * of a class that the tests import.
 */
public final class Compile {
    private static final int MOST_ROUNDS = 12;

    private static final class Source extends SimpleJavaFileObject {
        final String file;
        String text;

        Source(Path folder, Path path) throws IOException {
            super(path.toUri(), Kind.SOURCE);
            file = folder.relativize(path).toString();
            text = Files.readString(path);
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }
    }

    private static final class Patch {
        final int start;
        final int end;
        final String text;

        Patch(long start, long end, String text) {
            this.start = (int) start;
            this.end = (int) end;
            this.text = text;
        }
    }

    private final Events events = new Events();
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, null);
    private final String processors;
    private int errors;

    private Compile(String processors) throws IOException {
        this.processors = processors;
    }

    public static void main(String[] args) throws IOException {
        Compile compile = new Compile(args[2]);
        compile.build(Path.of(args[1], "code"), args[0], false);
        for (String file : compile.events.orders) new File("code", file).renameTo(new File("code", file + ".aside"));
        compile.build(Path.of(args[1], "tests"), args[0] + ":code", true);
        for (String file : compile.events.orders) new File("code", file + ".aside").renameTo(new File("code", file));
        compile.events.send(Map.of("event", "done", "release", Runtime.version().feature()));
    }

    private void build(Path folder, String classPath, boolean isTests) throws IOException {
        String set = folder.getFileName().toString();
        Files.createDirectories(Path.of(set));
        if (!Files.exists(folder)) return;
        Map<URI, Source> sources = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.filter(Files::isRegularFile).collect(Collectors.toList()))
                sources.put(path.toUri(), new Source(folder, path));
        }
        List<String> options = new ArrayList<>(List.of(
                "-g", "-parameters", "-nowarn", "-Xmaxerrs", "5000", "-XDstringConcat=inline",
                "-sourcepath", "", "-cp", classPath, "-d", set));
        options.addAll(processors.isEmpty() ? List.of("-proc:none") : List.of("-processorpath", processors));
        for (int round = 0; !sources.isEmpty(); round++) {
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) javac.getTask(null, files, found, options, null, sources.values());
            Map<URI, CompilationUnitTree> units = new HashMap<>();
            for (CompilationUnitTree unit : task.parse()) units.put(unit.getSourceFile().toUri(), unit);
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            if (errorsIn(found).isEmpty()) task.analyze();
            if (errorsIn(found).isEmpty()) task.generate();
            if (errorsIn(found).isEmpty()) return;

            Map<Source, Set<Patch>> patches = new HashMap<>();
            Set<URI> failed = new TreeSet<>();
            for (Diagnostic<? extends JavaFileObject> error : errorsIn(found)) {
                if (error.getSource() == null) throw new IOException(error.getMessage(Locale.ROOT));
                URI uri = error.getSource().toUri();
                Source source = sources.get(uri);
                events.send(Map.of(
                        "event", "error", "set", set, "file", source.file, "line", error.getLineNumber(),
                        "message", error.getMessage(Locale.ROOT), "round", round));
                boolean mayPatch = isTests && round < MOST_ROUNDS;
                List<Patch> own = mayPatch ? patchesFor(units.get(uri), positions, error.getPosition()) : List.of();
                errors++;
                if (own.isEmpty()) failed.add(uri);
                else patches.computeIfAbsent(source, key -> new TreeSet<>(Comparator.comparing(one -> -one.start))).addAll(own);
            }
            patches.forEach(Compile::apply);
            sources.keySet().removeAll(failed);
        }
    }

    private static List<Diagnostic<? extends JavaFileObject>> errorsIn(DiagnosticCollector<JavaFileObject> found) {
        List<Diagnostic<? extends JavaFileObject>> all = new ArrayList<>(found.getDiagnostics());
        all.removeIf(one -> one.getKind() != Diagnostic.Kind.ERROR);
        return all;
    }

    /** For an error in an import or in a method, but for its parameters and result. The grader knows an error by its number. */
    private List<Patch> patchesFor(CompilationUnitTree unit, SourcePositions positions, long at) {
        List<Patch> patches = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitImport(ImportTree tree, Void nothing) {
                if (holdsError(tree)) replace(tree, "");
                return null;
            }

            @Override
            public Void visitMethod(MethodTree tree, Void nothing) {
                if (tree.getBody() == null) return null;
                for (Tree thrown : tree.getThrows()) if (holdsError(thrown)) replace(thrown, "java.lang.Error");
                // As in @Test(expected = Missing.class).
                for (AnnotationTree annotation : tree.getModifiers().getAnnotations())
                    if (holdsError(annotation) && !holdsError(annotation.getAnnotationType()))
                        replace(annotation, "@" + annotation.getAnnotationType());
                if (holdsError(tree.getBody()) || (holdsError(tree.getModifiers()) && !patches.isEmpty()))
                    replace(tree.getBody(), "{ throw new java.lang.Error(\"grade: compiler error " + errors + "\"); }");
                return null;
            }

            private boolean holdsError(Tree tree) {
                return positions.getStartPosition(unit, tree) <= at && at < positions.getEndPosition(unit, tree);
            }

            private void replace(Tree tree, String text) {
                patches.add(new Patch(positions.getStartPosition(unit, tree), positions.getEndPosition(unit, tree), text));
            }
        }.scan(unit, null);
        return patches;
    }

    /** The last comes first, and every line keeps its number. */
    private static void apply(Source source, Set<Patch> patches) {
        for (Patch patch : patches) {
            String lineEnds = source.text.substring(patch.start, patch.end).replaceAll("[^\n]", "");
            source.text = source.text.substring(0, patch.start) + patch.text + lineEnds + source.text.substring(patch.end);
        }
    }
}
