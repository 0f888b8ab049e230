// Lists the calls and field uses that javac binds. Libraries are taken from CLASSPATH.
// The files to check come on standard input. The package bench/accuracy/truth describes the rows.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

public class Java {
  static final Path root = Path.of("").toAbsolutePath();
  static final PrintStream out = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
  // The keys of what the repository defines.
  static final Map<Element, String> keys = new HashMap<>();
  static final List<TypeElement> classes = new ArrayList<>();
  static Trees trees;
  static Elements elements;
  static Types types;

  public static void main(String[] args) throws IOException {
    List<Path> sources = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).lines()
        .map(root::resolve).filter(path -> !path.endsWith("module-info.java")).toList();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    var options = List.of("-proc:none", "-nowarn", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "100000",
        "-classpath", System.getProperty("java.class.path"));
    var files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8).getJavaFileObjectsFromPaths(sources);
    var errors = new DiagnosticCollector<JavaFileObject>();
    JavacTask task = (JavacTask) javac.getTask(null, null, errors, options, null, files);
    trees = Trees.instance(task);
    elements = task.getElements();
    types = task.getTypes();
    var units = task.parse();
    task.analyze();
    System.err.println("javac reports " + errors.getDiagnostics().size() + " errors");
    Set<JavaFileObject> duplicates = errors.getDiagnostics().stream()
        .filter(error -> error.getCode().equals("compiler.err.duplicate.class"))
        .map(Diagnostic::getSource).collect(Collectors.toSet());
    List<CompilationUnitTree> checked = new ArrayList<>();
    units.forEach(checked::add);
    checked.removeIf(unit -> duplicates.contains(unit.getSourceFile()));
    for (var unit : checked) new Definitions(unit).scan(unit, null);
    for (var unit : checked) new Sites(unit).scan(unit, null);
    for (TypeElement type : classes) {
      for (var method : ElementFilter.methodsIn(elements.getAllMembers(type))) {
        if (keys.containsKey(method)) printOverrides(method, type, type.asType());
      }
    }
    out.flush();
  }

  static void row(Object... fields) {
    out.println(Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining("\t")));
  }

  /** A library's method has a key too, since a call of it may reach an override in the repository. */
  static String keyOf(Element element) {
    return keys.containsKey(element) ? keys.get(element) : element.getEnclosingElement() + "." + element;
  }

  static void printOverrides(ExecutableElement method, TypeElement owner, TypeMirror type) {
    for (TypeMirror base : types.directSupertypes(type)) {
      if (base.getKind() != TypeKind.DECLARED) continue;
      for (var other : ElementFilter.methodsIn(types.asElement(base).getEnclosedElements())) {
        if (elements.overrides(method, other, owner)) row("override", keyOf(method), keyOf(other));
      }
      printOverrides(method, owner, base);
    }
  }

  static class Unit extends TreePathScanner<Void, Void> {
    final CompilationUnitTree unit;
    final String path, text;

    Unit(CompilationUnitTree unit) throws IOException {
      this.unit = unit;
      path = root.relativize(Path.of(unit.getSourceFile().toUri())).toString();
      text = unit.getSourceFile().getCharContent(true).toString();
    }

    int start(Tree tree) {
      return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    /** It is -1 for what javac made up. */
    int end(Tree tree) {
      return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    String place(int offset) {
      int column = text.codePointCount(text.lastIndexOf('\n', offset) + 1, offset) + 1;
      return path + "\t" + unit.getLineMap().getLineNumber(offset) + "\t" + column;
    }

    TreePath pathTo(Tree child) {
      return new TreePath(getCurrentPath(), child);
    }

    Tree parent() {
      return getCurrentPath().getParentPath().getLeaf();
    }
  }

  static class Definitions extends Unit {
    Definitions(CompilationUnitTree unit) throws IOException {
      super(unit);
      row("file", path);
    }

    /** javac does not give a name's position, so it is the first such word after the modifiers and the type. */
    void define(String kind, Name name, Tree... before) {
      Tree tree = getCurrentPath().getLeaf();
      Element element = trees.getElement(getCurrentPath());
      int from = Arrays.stream(before).filter(Objects::nonNull).mapToInt(this::end).reduce(start(tree), Math::max);
      Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name.toString()) + "(?![\\w$])").matcher(text);
      if (element == null || end(tree) < 0 || name.isEmpty()) return;
      // In `int sizes[]` the type ends after the name.
      if ((word.find(from) && word.start() < end(tree)) || word.find(start(tree))) {
        keys.put(element, place(word.start()).replace('\t', ':'));
        row(kind, keys.get(element), place(word.start()), name);
      }
    }

    @Override public Void visitClass(ClassTree tree, Void unused) {
      define("function", tree.getSimpleName(), tree.getModifiers());
      if (trees.getElement(getCurrentPath()) instanceof TypeElement type) classes.add(type);
      return super.visitClass(tree, unused);
    }

    @Override public Void visitMethod(MethodTree tree, Void unused) {
      Name name = tree.getReturnType() == null ? ((ClassTree) parent()).getSimpleName() : tree.getName();
      define("function", name, tree.getModifiers(), tree.getReturnType());
      return super.visitMethod(tree, unused);
    }

    @Override public Void visitVariable(VariableTree tree, Void unused) {
      Element element = trees.getElement(getCurrentPath());
      if (element != null && element.getKind() == ElementKind.FIELD) {
        define("field", tree.getName(), tree.getModifiers(), tree.getType());
      }
      return super.visitVariable(tree, unused);
    }
  }

  static class Sites extends Unit {
    Sites(CompilationUnitTree unit) throws IOException {
      super(unit);
    }

    static String lastName(Tree tree) {
      return tree.toString().replaceAll("(?s).*[^\\w$]", "");
    }

    String placeOfName(Tree tree) {
      return place(end(tree) - lastName(tree).length());
    }

    static boolean isBroken(TypeMirror type) {
      return type != null && type.getKind() == TypeKind.ERROR;
    }

    void call(Element target, Tree name, List<? extends Tree> arguments) {
      if (end(name) < 0) return;
      String site = placeOfName(name);
      // An argument of a missing type fits every overload, and javac picks any.
      boolean isGuess = arguments.stream().anyMatch(argument -> isBroken(trees.getTypeMirror(pathTo(argument))));
      if (target == null || isBroken(target.asType()) || isGuess) {
        boolean isConstructor = target != null && target.getKind() == ElementKind.CONSTRUCTOR;
        row("unknown", isConstructor ? target.getEnclosingElement().getSimpleName() : lastName(name), site);
        return;
      }
      Element owner = target.getEnclosingElement();
      if (target.getKind() == ElementKind.CONSTRUCTOR) {
        // The class stands for a constructor that is not written.
        boolean isWritten = keys.containsKey(target);
        row(isWritten || lastName(name).equals("super") ? "optional" : "call", keyOf(owner), site);
      } else if (owner instanceof TypeElement type && elements.isFunctionalInterface(type)) {
        row("indirect", site);
      }
      row("call", keyOf(target), site);
    }

    void allow(Element target, int offset) {
      if (target == null) return;
      row("optional", keyOf(target), place(offset));
      if (target.getKind() == ElementKind.CONSTRUCTOR) allow(target.getEnclosingElement(), offset);
    }

    @Override public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
      call(trees.getElement(pathTo(tree.getMethodSelect())), tree.getMethodSelect(), tree.getArguments());
      return super.visitMethodInvocation(tree, unused);
    }

    @Override public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
      Element target = trees.getElement(getCurrentPath());
      allow(target, end(tree) - 1);
      if (target == null) row("unknown", tree.getName(), placeOfName(tree));
      else row("stored", keyOf(target));
      return super.visitMemberReference(tree, unused);
    }

    @Override public Void visitAnnotation(AnnotationTree tree, Void unused) {
      if (end(tree) >= 0) allow(trees.getElement(pathTo(tree.getAnnotationType())), start(tree));
      return super.visitAnnotation(tree, unused);
    }

    @Override public Void visitNewClass(NewClassTree tree, Void unused) {
      Tree name = tree.getIdentifier() instanceof ParameterizedTypeTree type ? type.getType() : tree.getIdentifier();
      Element target = tree.getClassBody() == null ? trees.getElement(getCurrentPath()) : baseOfAnonymous(tree, name);
      Element variable = trees.getElement(getCurrentPath().getParentPath());
      if (variable != null && variable.getKind() == ElementKind.ENUM_CONSTANT) allow(target, start(parent()));
      else call(target, name, tree.getArguments());
      return super.visitNewClass(tree, unused);
    }

    /** The interface that an anonymous class implements, or the constructor that its own hands on to. */
    Element baseOfAnonymous(NewClassTree tree, Tree name) {
      Element base = trees.getElement(pathTo(name));
      if (base == null || !base.getKind().isClass()) return base;
      for (Tree member : tree.getClassBody().getMembers()) {
        if (member instanceof MethodTree method && method.getReturnType() == null
            && method.getBody().getStatements().get(0) instanceof ExpressionStatementTree first) {
          return trees.getElement(pathTo(((MethodInvocationTree) first.getExpression()).getMethodSelect()));
        }
      }
      return null;
    }

    @Override public Void visitIdentifier(IdentifierTree tree, Void unused) {
      useField(tree);
      return null;
    }

    @Override public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
      useField(tree);
      return super.visitMemberSelect(tree, unused);
    }

    /** An import names no one member, so it is not judged. */
    @Override public Void visitImport(ImportTree tree, Void unused) {
      if (tree.isStatic()) row("skip", path, line(start(tree)), line(end(tree)));
      return null;
    }

    long line(int offset) {
      return unit.getLineMap().getLineNumber(offset);
    }

    void useField(Tree name) {
      if (end(name) < 0) return;
      Element target = trees.getElement(getCurrentPath());
      if (target != null && target.getKind() == ElementKind.FIELD) {
        row(accessOf(getCurrentPath()), keyOf(target), placeOfName(name));
      } else if (name instanceof MemberSelectTree && (target == null || isBroken(target.asType()))) {
        row("unknown", lastName(name), placeOfName(name));
      }
    }

    static String accessOf(TreePath path) {
      Tree name = path.getLeaf(), parent = path.getParentPath().getLeaf();
      if (parent instanceof AssignmentTree assignment && assignment.getVariable() == name) return "write";
      if (parent instanceof CompoundAssignmentTree assignment && assignment.getVariable() == name) return "write";
      if (parent instanceof ArrayAccessTree element && element.getIndex() == name) return "read";
      return switch (parent.getKind()) {
        case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> "write";
        case PARENTHESIZED -> accessOf(path.getParentPath());
        case ARRAY_ACCESS, MEMBER_SELECT -> accessOf(path.getParentPath()).equals("read") ? "read" : "use";
        default -> "read";
      };
    }
  }
}
