import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.jetbrains.kotlin.cli.common.CLIConfigurationKeys;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.com.intellij.openapi.util.Disposer;
import org.jetbrains.kotlin.com.intellij.psi.PsiElement;
import org.jetbrains.kotlin.com.intellij.psi.util.PsiTreeUtil;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.BindingContext;
import org.jetbrains.kotlin.resolve.DescriptorToSourceUtils;
import org.jetbrains.kotlin.resolve.calls.model.ResolvedCall;
import org.jetbrains.kotlin.resolve.calls.model.VariableAsFunctionResolvedCall;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.resolve.sam.SamConstructorDescriptor;

/**
 * Asks the Kotlin compiler's front end where each call goes. Arguments: the sources' folder and a class path.
 * Prints name, definition and site, between tabs. The definition is empty where the compiler could not tell.
 */
public class Calls {
  static Path root;
  static BindingContext context;

  public static void main(String[] args) {
    root = Path.of(args[0]);
    var configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "corpus");
    configuration.put(CLIConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    ContentRootsKt.addKotlinSourceRoot(configuration, args[0], false, null);
    for (String jar : args[1].split(File.pathSeparator)) JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(jar));
    var environment =
        KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    List<KtFile> files = environment.getSourceFiles();
    context =
        TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
                environment.getProject(), files, new NoScopeRecordCliBindingTrace(), configuration, environment::createPackagePartProvider)
            .getBindingContext();

    for (KtFile file : files) {
      for (var call : PsiTreeUtil.findChildrenOfType(file, KtCallExpression.class)) {
        if (call.getCalleeExpression() instanceof KtSimpleNameExpression name) report(call, name);
      }
      for (var call : PsiTreeUtil.findChildrenOfType(file, KtSuperTypeCallEntry.class)) {
        var name = call.getCalleeExpression().getConstructorReferenceExpression();
        if (name != null && !(name instanceof KtEnumEntrySuperclassReferenceExpression)) report(call, name);
      }
      for (var infix : PsiTreeUtil.findChildrenOfType(file, KtBinaryExpression.class)) {
        if (infix.getOperationReference().getOperationSignTokenType() == null) report(infix, infix.getOperationReference());
      }
    }
    System.out.flush();
    System.exit(0);
  }

  static void report(KtElement call, KtSimpleNameExpression name) {
    ResolvedCall<?> resolved = CallUtilKt.getResolvedCall(call, context);
    // `invoke` is an operator, and those are not scored.
    if (resolved == null || !resolved.getStatus().isSuccess() || resolved instanceof VariableAsFunctionResolvedCall) {
      System.out.println(name.getReferencedName() + "\t\t" + placeOf(name));
      return;
    }
    for (PsiElement source : sourcesOf(resolved.getResultingDescriptor().getOriginal())) {
      if (source instanceof KtNamedDeclaration declared && declared.getNameIdentifier() != null) {
        System.out.println(declared.getName() + "\t" + placeOf(declared.getNameIdentifier()) + "\t" + placeOf(name));
      }
    }
  }

  /** A construction counts as a call of the type. What the compiler generates, such as `copy`, has no source. */
  static List<PsiElement> sourcesOf(DeclarationDescriptor target) {
    if (target instanceof ConstructorDescriptor constructor) return sourcesOf(constructor.getContainingDeclaration());
    if (target instanceof SamConstructorDescriptor sam) return sourcesOf(sam.getBaseDescriptorForSynthetic());
    if (target instanceof CallableMemberDescriptor member) {
      if (member.getKind() == CallableMemberDescriptor.Kind.SYNTHESIZED) return List.of();
      if (member.getKind() != CallableMemberDescriptor.Kind.DECLARATION) {
        return member.getOverriddenDescriptors().stream().flatMap(base -> sourcesOf(base.getOriginal()).stream()).toList();
      }
    }
    PsiElement source = DescriptorToSourceUtils.getSourceFromDescriptor(target);
    return source == null ? List.of() : List.of(source);
  }

  static String placeOf(PsiElement element) {
    var file = element.getContainingFile();
    long line = file.getText().substring(0, element.getTextOffset()).chars().filter(each -> each == '\n').count() + 1;
    return root.relativize(Path.of(file.getVirtualFile().getPath())) + ":" + line;
  }
}
