package grade;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.tools.ExecFileLoader;

/** Counts the lines that ran. Arguments: the folder of classes, and each file of data from JaCoCo's agent. */
public final class Coverage {
    public static void main(String[] args) throws IOException {
        Events events = new Events();
        ExecFileLoader runs = new ExecFileLoader();
        for (int i = 1; i < args.length; i++) runs.load(new File(args[i]));
        CoverageBuilder coverage = new CoverageBuilder();
        Analyzer analyzer = new Analyzer(runs.getExecutionDataStore(), coverage);
        Path classes = Path.of(args[0]);
        for (Path file : Files.walk(classes).filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
            try {
                analyzer.analyzeAll(file.toFile());
            } catch (IOException error) {
                String name = classes.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
                Throwable cause = error.getCause() == null ? error : error.getCause();
                events.send(Map.of("event", "unmeasured", "name", name, "reason", String.valueOf(cause.getMessage())));
            }
        }
        for (ISourceFileCoverage source : coverage.getSourceFiles()) {
            ICounter lines = source.getLineCounter();
            String file = (source.getPackageName() + "/" + source.getName()).replaceFirst("^/", "");
            events.send(Map.of("event", "lines", "file", file, "covered", lines.getCoveredCount(), "lines", lines.getTotalCount()));
        }
    }
}
