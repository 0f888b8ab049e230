import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Checks the sources under a folder once for each line of input, and prints javac's errors. */
public class Check {
    public static void main(String[] arguments) throws Exception {
        List<Path> sources;
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            sources = files.filter(Check::isSource).toList();
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        // Without these, javac stops at the first phase that fails, or after a hundred errors.
        List<String> options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "100000",
                "-Xdiags:verbose");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        while (input.readLine() != null) {
            manager.flush();
            DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
            Iterable<? extends JavaFileObject> units = manager.getJavaFileObjectsFromPaths(sources);
            ((JavacTask) compiler.getTask(null, manager, errors, options, null, units)).analyze();
            errors.getDiagnostics().forEach(Check::print);
            System.out.println();
        }
    }

    private static boolean isSource(Path file) {
        String name = file.toString();
        return name.endsWith(".java") && !name.endsWith("module-info.java");
    }

    private static void print(Diagnostic<? extends JavaFileObject> error) {
        if (error.getKind() == Diagnostic.Kind.ERROR && error.getSource() != null) {
            String message = error.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
            System.out.println(error.getSource().getName() + "\t" + error.getLineNumber() + "\t"
                    + kindOf(error.getCode(), message) + "\t" + message);
        }
    }

    private static String kindOf(String code, String message) {
        if (code.contains("cant.resolve") || code.contains("doesnt.exist")) {
            return "undefined";
        }
        if (code.contains("cant.apply")) {
            // With an argument of the wrong type, some overload takes that many.
            return message.contains("mismatch") || message.contains("infer") && !message.contains("differ in length")
                    ? "" : "arguments";
        }
        if (code.contains("method.does.not.override")) {
            return "override";
        }
        return code.contains("does.not.override.abstract") ? "unimplemented" : "";
    }
}
