package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.shim.Shims;
import java.lang.reflect.Constructor;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestWatcher;
import org.junit.platform.commons.support.AnnotationSupport;

/** Ties {@link TestTapes} to the life of each test and each class. */
final class TapesExtension
    implements BeforeAllCallback,
        AfterAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        ParameterResolver,
        TestExecutionExceptionHandler,
        LifecycleMethodExecutionExceptionHandler,
        InvocationInterceptor,
        TestWatcher {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(TapesExtension.class);

  static Optional<UseTapes> annotationOf(ExtensionContext context) {
    return TestIdentity.outwardFrom(context)
        .flatMap(
            each -> AnnotationSupport.findAnnotation(each.getElement(), UseTapes.class).stream())
        .findFirst();
  }

  /** Returns the tapes of exactly this test or class, which JUnit closes when that has ended. */
  static TestTapes open(UseTapes settings, ExtensionContext context) {
    ExtensionContext.Store run = context.getRoot().getStore(NAMESPACE);
    return context
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(
            context.getUniqueId(),
            id ->
                new TestTapes(
                    settings,
                    context,
                    around(context).toList(),
                    run.getOrComputeIfAbsent(RunSummary.class),
                    run.getOrComputeIfAbsent(Runtimes.class)),
            TestTapes.class);
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    annotationOf(context).ifPresent(settings -> open(settings, context).begin());
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    annotationOf(context)
        .ifPresent(
            settings -> {
              TestTapes tapes = open(settings, context);
              tapes.begin();
              // The test's own store is closed before its result is known.
              context
                  .getRoot()
                  .getStore(NAMESPACE)
                  .put(undoKey(context), (Runnable) tapes::undoSave);
            });
  }

  /** Returns the tapes of the tests and classes around this one, nearest first. */
  private static Stream<TestTapes> around(ExtensionContext context) {
    return TestIdentity.outwardFrom(context)
        .skip(1)
        .map(TapesExtension::tapesOf)
        .filter(Objects::nonNull);
  }

  private static String undoKey(ExtensionContext context) {
    return "undo " + context.getUniqueId();
  }

  private static @Nullable TestTapes tapesOf(ExtensionContext context) {
    return context.getStore(NAMESPACE).get(context.getUniqueId(), TestTapes.class);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == Replay.class || type == Shims.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestTapes tapes = tapesOf(context);
    if (tapes == null || parameter.getDeclaringExecutable() instanceof Constructor) {
      throw new ParameterResolutionException(
          "each test has its own tapes, so take "
              + parameter.getParameter().getType().getSimpleName()
              + " in the test or a lifecycle method such as @BeforeEach");
    }
    return parameter.getParameter().getType() == Replay.class ? tapes.replay() : tapes.shims();
  }

  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    TestTapes tapes = tapesOf(context);
    throw tapes == null ? thrown : tapes.failedWith(thrown);
  }

  @Override
  public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  @Override
  public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  @Override
  public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  @Override
  public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    handleTestExecutionException(context, thrown);
  }

  /**
   * Dynamic tests share their factory's scope. JUnit does not report their failures to the factory,
   * so this does.
   */
  @Override
  public void interceptDynamicTest(
      Invocation<Void> invocation, DynamicTestInvocationContext dynamic, ExtensionContext context)
      throws Throwable {
    Optional<TestTapes> factory = around(context).findFirst();
    if (factory.isPresent()) {
      factory.get().run(invocation);
    } else {
      invocation.proceed();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    afterEach(context);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    TestTapes tapes = tapesOf(context);
    if (tapes != null) {
      tapes.finish();
    }
  }

  @Override
  public void testSuccessful(ExtensionContext context) {
    takeUndo(context);
  }

  @Override
  public void testAborted(ExtensionContext context, @Nullable Throwable cause) {
    testFailed(context, cause);
  }

  /** A resource that is closed after ours, such as a {@code @TempDir}, can still fail the test. */
  @Override
  public void testFailed(ExtensionContext context, @Nullable Throwable cause) {
    takeUndo(context).ifPresent(Runnable::run);
  }

  private static Optional<Runnable> takeUndo(ExtensionContext context) {
    return Optional.ofNullable(
        context.getRoot().getStore(NAMESPACE).remove(undoKey(context), Runnable.class));
  }
}
