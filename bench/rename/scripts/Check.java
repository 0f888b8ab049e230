import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Checks the Java files of the working folder once for each line of input. */
class Check {
    /** The last two make javac go on when a library is missing. */
    private static final List<String> OPTIONS = List.of(
        "-proc:none", "-nowarn", "-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-XDcompilePolicy=simple");

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (input.readLine() != null) {
            check(compiler);
            System.out.println();
        }
    }

    private static void check(JavaCompiler compiler) throws IOException {
        Path root = Path.of("").toAbsolutePath();
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        try (Stream<Path> all = Files.walk(root);
             StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            List<Path> sources = all.filter(p -> p.toString().endsWith(".java") && !p.endsWith("module-info.java"))
                .sorted().toList();
            Iterable<? extends JavaFileObject> units = files.getJavaFileObjectsFromPaths(sources);
            ((JavacTask) compiler.getTask(null, files, found, OPTIONS, null, units)).analyze();
        }
        for (Diagnostic<? extends JavaFileObject> each : found.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR && each.getSource() != null) {
                Path path = root.relativize(Path.of(each.getSource().toUri()));
                String message = each.getMessage(null).replaceAll("\\s+", " ");
                System.out.println(path + ":" + each.getLineNumber() + ": error: " + message);
            }
        }
    }
}
