package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.shim.Shims;
import dev.ccontrol.replay.spi.agent.StartOwner;
import dev.ccontrol.replay.spi.agent.TapedPrograms;
import dev.ccontrol.replay.stub.LoggedCall;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;

/**
 * The scope, programs and shims of one test, or of one class's {@code @BeforeAll} and
 * {@code @AfterAll}. JUnit closes it with that one's store: after every extension's {@code
 * afterEach} has had the chance to fail the test, and while an exception from here still does.
 */
// JUnit before 5.13 closes only a CloseableResource; later ones deprecate it for AutoCloseable.
@SuppressWarnings("deprecation")
final class TestTapes implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private final UseTapes annotation;
  private final ExtensionContext context;
  private final List<TestTapes> enclosing;
  private final RunSummary summary;
  private final Runtimes runtimes;
  private final TestIdentity test;
  private final TapedPrograms programs;
  private final StartOwner owner;
  private final TestAdvice advice;
  private final FailureReport report;
  private final Object opening = new Object();
  private volatile @Nullable Replay replay;
  private @Nullable Runnable releaseThread;
  private volatile boolean failed;
  private boolean closed;

  TestTapes(
      UseTapes annotation,
      ExtensionContext context,
      List<TestTapes> enclosing,
      RunSummary summary,
      Runtimes runtimes) {
    this.annotation = annotation;
    this.context = context;
    this.enclosing = enclosing;
    this.summary = summary;
    this.runtimes = runtimes;
    this.test =
        TestIdentity.of(
            context, text -> runtimes.asStored(TestSettings.of(annotation, context), text));
    this.advice =
        new TestAdvice(
            test,
            TestSettings.namesRecordMode(annotation, context),
            () -> enclosing.stream().anyMatch(TestTapes::hasReplayed));
    this.report = new FailureReport(advice);
    this.programs =
        new TapedPrograms(
            List.of(annotation.programs()), List.of(annotation.shims()), this::replay);
    this.owner =
        RunningNodes.begin(
            context.getUniqueId(),
            test.testClass().getName() + (test.method() == null ? "" : "#" + test.method()),
            TestIdentity.outwardFrom(context).skip(1).map(ExtensionContext::getUniqueId));
    try {
      owner.tape(programs, test.method() == null ? StartOwner.Role.SET_UP : StartOwner.Role.TEST);
    } catch (RuntimeException e) {
      RunningNodes.end(context.getUniqueId());
      throw e;
    }
  }

  /**
   * Takes the calling thread for the test or class. Most classes make no call, and open no scope.
   */
  void begin() {
    releaseThread = owner.bindThread();
    if (test.method() != null) {
      replay();
    }
  }

  /** Runs a constructor or a dynamic test, which JUnit may do on any thread. */
  <T> T run(InvocationInterceptor.Invocation<T> invocation) throws Throwable {
    Runnable release = owner.bindThread();
    try {
      return invocation.proceed();
    } catch (Throwable thrown) {
      // The constructor of one test says nothing about its class's set-up.
      throw test.method() == null ? report.explain(thrown) : failedWith(thrown);
    } finally {
      release.run();
    }
  }

  Replay replay() {
    synchronized (opening) {
      Replay opened = replay;
      if (opened == null) {
        opened =
            runtimes
                .openScope(
                    TestSettings.of(annotation, context), List.of(annotation.customizers()), test)
                .ownedBy(advice);
        inheritSecrets(opened);
        replay = opened;
      }
      return opened;
    }
  }

  /** A token that {@code @BeforeAll} fetched may be passed on where no rule would find it. */
  private void inheritSecrets(Replay own) {
    enclosing.stream()
        .map(outer -> outer.replay)
        .filter(Objects::nonNull)
        .forEach(own::inheritSecrets);
  }

  private boolean hasReplayed() {
    Replay opened = replay;
    return opened != null
        && opened.calls().stream().anyMatch(call -> call.source() == LoggedCall.Source.TAPE);
  }

  Shims shims() {
    if (annotation.shims().length == 0 && annotation.programs().length == 0) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "a test takes Shims, but no program is named; write @UseTapes(shims = \"git\")");
    }
    return programs.shims();
  }

  /** Notes that the test has failed, and returns what to report. */
  Throwable failedWith(Throwable thrown) {
    failed = true;
    return report.explain(thrown);
  }

  /**
   * Waits for running calls while the test's fixtures still exist, and reports a swallowed miss.
   */
  void finish() {
    failed |= context.getExecutionException().isPresent();
    endStarts();
    throwSwallowedMiss();
  }

  /** What is started after this, as by another extension, belongs to the enclosing class. */
  private void endStarts() {
    try {
      programs.close();
    } finally {
      RunningNodes.end(context.getUniqueId());
      if (releaseThread != null) {
        releaseThread.run();
      }
    }
  }

  /** Saves the test's tapes if it has passed. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    save();
    throwSwallowedMiss();
  }

  private void save() {
    Replay opened = replay;
    if (opened == null) {
      endStarts();
      return;
    }
    failed |= context.getExecutionException().isPresent();
    boolean ran = releaseThread != null;
    if (failed) {
      opened.discard();
    } else if (!ran) {
      // JUnit runs the constructor of a disabled test too. It needs tapes, but must replace none.
      opened.markFailed();
    }
    try (opened) {
      endStarts();
      inheritSecrets(opened);
    } finally {
      TestSettings settings = TestSettings.of(annotation, context);
      boolean passed = ran && !failed && opened.failures().isEmpty();
      summary.add(settings.location(), test, opened.summary(), passed);
      summary.snapshots().add(settings.snapshots(), test, opened.snapshots(), passed);
    }
  }

  void undoSave() {
    replay().undoSave();
    summary.retract(replay().summary());
  }

  private void throwSwallowedMiss() {
    Replay opened = replay;
    if (opened != null && (annotation.failOnCaughtMiss() || failed)) {
      Optional<AssertionError> swallowed = report.unreported(opened.failures());
      if (swallowed.isPresent()) {
        failed = true;
        throw swallowed.get();
      }
    }
  }
}
