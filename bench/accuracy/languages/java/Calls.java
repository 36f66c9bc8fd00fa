import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.tools.*;

/** `java Calls.java ROOT CLASSPATH`: prints a line for each call that javac resolves to a definition under ROOT. */
class Calls extends TreePathScanner<Void, Void> {
  private final Trees trees;
  private final Path root;

  Calls(Trees trees, Path root) {
    this.trees = trees;
    this.root = root;
  }

  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    List<Path> sources = Files.walk(root).filter(path -> path.toString().matches(".*(?<!module-info)\\.java")).toList();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(sources);
    var problems = new DiagnosticCollector<JavaFileObject>();
    var options = List.of("-proc:none", "-encoding", "UTF-8", "-cp", args[1]);
    JavacTask task = (JavacTask) compiler.getTask(null, null, problems, options, null, files);
    var units = task.parse();
    task.analyze();
    for (var problem : problems.getDiagnostics()) {
      if (problem.getKind() == Diagnostic.Kind.ERROR) throw new IllegalStateException(problem.toString());
    }
    for (var unit : units) new Calls(Trees.instance(task), root).scan(unit, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    print(call.getMethodSelect());
    return super.visitMethodInvocation(call, unused);
  }

  @Override
  public Void visitNewClass(NewClassTree call, Void unused) {
    Tree type = call.getIdentifier();
    print(type instanceof ParameterizedTypeTree generic ? generic.getType() : type);
    return super.visitNewClass(call, unused);
  }

  private void print(Tree callee) {
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    long end = trees.getSourcePositions().getEndPosition(unit, callee);
    Element called = trees.getElement(new TreePath(getCurrentPath(), callee));
    TreePath home = called == null ? null : trees.getPath(called);
    // What the compiler adds by itself has no end.
    if (end < 0 || home == null || endOf(home, home.getLeaf()) < 0) return;
    Element named = called.getKind() == ElementKind.CONSTRUCTOR ? called.getEnclosingElement() : called;
    String name = named.getSimpleName().toString();
    String definition = placeOf(home.getCompilationUnit(), positionOfName(home, name));
    System.out.println(String.join("\t", name, definition, placeOf(unit, end - 1)));
  }

  private long endOf(TreePath home, Tree tree) {
    return trees.getSourcePositions().getEndPosition(home.getCompilationUnit(), tree);
  }

  /** The first time that a declaration spells its name after its modifiers. */
  private long positionOfName(TreePath home, String name) {
    Tree declaration = home.getLeaf();
    Tree modifiers = declaration instanceof MethodTree method ? method.getModifiers() : ((ClassTree) declaration).getModifiers();
    long start = trees.getSourcePositions().getStartPosition(home.getCompilationUnit(), declaration);
    try {
      CharSequence text = home.getCompilationUnit().getSourceFile().getCharContent(true);
      Matcher word = Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])").matcher(text);
      return word.find((int) Math.max(start, endOf(home, modifiers))) ? word.start() : start;
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private String placeOf(CompilationUnitTree unit, long position) {
    return root.relativize(Path.of(unit.getSourceFile().toUri())) + ":" + unit.getLineMap().getLineNumber(position);
  }
}
