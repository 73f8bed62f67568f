package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.spi.ScopeFolder;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Names the running test or class.
 *
 * @param classFolder the class that runs, by its full name, then its nested classes after dots
 * @param testClass the innermost of those
 * @param method the test's name, or null for the class itself
 * @param scope the class folder, the method, and the case or number of each invocation
 * @param numberedScope the same with a number for each case, as 0.1.0 named it
 */
record TestIdentity(
    String classFolder,
    Class<?> testClass,
    @Nullable String method,
    String scope,
    String numberedScope) {
  /** Stands for the method in the scope of a class. No method can have this name. */
  private static final String CLASS_SCOPE = "class";

  private static final Pattern INVOCATION = Pattern.compile("-template-invocation:#(\\d+)]$");

  /** {@code asStored} takes out of a case's arguments what must not be in a folder's name. */
  static TestIdentity of(ExtensionContext context, UnaryOperator<String> asStored) {
    var classes = new ArrayDeque<Class<?>>();
    var cases = new StringBuilder();
    var numbers = new StringBuilder();
    for (ExtensionContext each : outwardFrom(context).toList()) {
      Class<?> type = each.getTestClass().orElse(null);
      if (type != null && !type.equals(classes.peekFirst())) {
        classes.addFirst(type);
      }
      invocationNumber(each.getUniqueId())
          .ifPresent(
              number -> {
                cases.insert(0, "/" + CaseNames.of(each, asStored).orElse(number));
                numbers.insert(0, "/" + number);
              });
    }
    // An inherited nested class runs once for each subclass, so its own name would not tell them
    // apart.
    var folder = new StringBuilder(classes.removeFirst().getName().replace('$', '.'));
    classes.forEach(nested -> folder.append('.').append(nested.getSimpleName()));
    Class<?> type = context.getRequiredTestClass();
    Optional<Method> method = context.getTestMethod();
    String base = folder + "/" + method.map(test -> folderOf(test, type)).orElse(CLASS_SCOPE);
    return new TestIdentity(
        folder.toString(),
        type,
        method.map(Method::getName).orElse(null),
        base + cases,
        base + numbers);
  }

  /** Returns a context and those around it. */
  static Stream<ExtensionContext> outwardFrom(ExtensionContext context) {
    return Stream.iterate(context, Objects::nonNull, each -> each.getParent().orElse(null));
  }

  /** Returns the number of a parameterized or repeated invocation, given its unique id. */
  static Optional<String> invocationNumber(String id) {
    return INVOCATION.matcher(id).results().map(match -> match.group(1)).findFirst();
  }

  /** An overloaded method's folder has its parameter types too. */
  private static String folderOf(Method method, Class<?> type) {
    boolean overloaded =
        ReflectionSupport.findMethods(
                    type,
                    other -> other.getName().equals(method.getName()) && isTest(other),
                    HierarchyTraversalMode.TOP_DOWN)
                .size()
            > 1;
    return !overloaded
        ? method.getName()
        : Arrays.stream(method.getParameterTypes())
            .map(parameter -> "-" + parameter.getSimpleName())
            .collect(Collectors.joining("", method.getName(), ""));
  }

  private static boolean isTest(Method method) {
    return AnnotationSupport.isAnnotated(method, Testable.class);
  }

  /** Returns whether a folder below the class's may belong to a method that the class still has. */
  boolean hasMethodFor(String folder) {
    String name = folder.split("-", -1)[0];
    return name.equals(CLASS_SCOPE)
        || !ReflectionSupport.findMethods(
                testClass,
                method ->
                    ScopeFolder.of(method.getName()).plain().startsWith(name)
                        && (name.length() >= 80 || method.getName().length() == name.length()),
                HierarchyTraversalMode.TOP_DOWN)
            .isEmpty();
  }
}
