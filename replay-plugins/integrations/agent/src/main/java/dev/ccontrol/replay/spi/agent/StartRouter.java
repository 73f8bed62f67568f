package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.agent.JdkHooks.Hook;
import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets each start of a process from the JDK, and sends it along its thread's {@link Route}. */
final class StartRouter {
  /** The code that runs a terminal or the shims starts processes too, which are not the user's. */
  private static final List<String> OWN_CODE =
      List.of(
          "dev.ccontrol.replay.internal.", "dev.ccontrol.replay.pty.", "dev.ccontrol.replay.shim.");

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private static final ThreadLocal<Boolean> ROUTING = ThreadLocal.withInitial(() -> false);

  private static boolean installed;

  private StartRouter() {}

  static synchronized void install() {
    if (!installed) {
      JdkHooks.install(
          List.of(
              // Runtime.exec ends up in this private method too, and a mock's start() does not.
              new Hook(
                  "java.lang.ProcessBuilder",
                  "start",
                  "([Ljava/lang/ProcessBuilder$Redirect;)Ljava/lang/Process;",
                  once(builder -> onStart((ProcessBuilder) builder))),
              new Hook(
                  "java.lang.ProcessBuilder",
                  "startPipeline",
                  "(Ljava/util/List;)Ljava/util/List;",
                  once(builders -> onStartPipeline((List<?>) builders))),
              new Hook(
                  "java.lang.ProcessHandle",
                  "of",
                  "(J)Ljava/util/Optional;",
                  pid -> onHandleOf((Long) pid))));
      installed = true;
    }
  }

  /**
   * Lets the starts through that a handler makes itself, also by way of another copy of ccontrol.
   */
  private static JdkHooks.Handler once(JdkHooks.Handler handler) {
    return subject -> {
      if (ROUTING.get()) {
        return null;
      }
      ROUTING.set(true);
      try {
        return handler.before(subject);
      } finally {
        ROUTING.remove();
      }
    };
  }

  private static @Nullable Process onStart(ProcessBuilder builder) throws IOException {
    Route route = Route.ofThisThread();
    if (route.equals(Route.LIVE) || jdkRefuses(builder) || calledByOwnCode()) {
      return null;
    }
    TapedPrograms tapes = tapesFor(builder, route);
    return tapes != null ? tapes.start(builder, null) : withShims(builder, route).start();
  }

  private static @Nullable List<Process> onStartPipeline(List<?> given) throws IOException {
    Route route = Route.ofThisThread();
    if (route.equals(Route.LIVE) || calledByOwnCode()) {
      return null;
    }
    var stages = new ArrayList<Pipeline.Stage>();
    var real = new ArrayList<ProcessBuilder>();
    for (Object each : given) {
      var builder = (ProcessBuilder) each;
      TapedPrograms tapes = jdkRefuses(builder) ? null : tapesFor(builder, route);
      if (tapes != null) {
        stages.add(new Pipeline.Stage(builder, input -> tapes.start(builder, input)));
      } else {
        ProcessBuilder shimmed = withShims(builder, route);
        real.add(shimmed);
        stages.add(new Pipeline.Stage(builder, input -> Pipeline.feed(shimmed.start(), input)));
      }
    }
    return real.size() == stages.size()
        ? ProcessBuilder.startPipeline(real)
        : Pipeline.start(stages);
  }

  /** Gives code that kept only a process's id a handle whose signals are on the tape. */
  private static @Nullable Object onHandleOf(long pid) {
    Optional<ProcessHandle> handle = TapedPrograms.runningProcess(pid).map(Process::toHandle);
    return handle.isPresent() && !calledByOwnCode() ? handle : null;
  }

  /** Returns whether the JDK throws before it starts anything, which is then best left to it. */
  private static boolean jdkRefuses(ProcessBuilder builder) {
    return builder.command().isEmpty()
        || (builder.directory() != null && !builder.directory().isDirectory())
        || builder.command().stream().anyMatch(word -> word == null || word.indexOf(0) >= 0);
  }

  private static boolean calledByOwnCode() {
    Class<?> caller =
        STACK
            .walk(
                frames ->
                    frames
                        .<Class<?>>map(StackFrame::getDeclaringClass)
                        .dropWhile(
                            type -> type != ProcessBuilder.class && type != ProcessHandle.class)
                        .filter(type -> type != ProcessBuilder.class && type != ProcessHandle.class)
                        .findFirst())
            .orElse(Object.class);
    return caller == TapedPrograms.class
        || OWN_CODE.stream().anyMatch(caller.getName()::startsWith);
  }

  /** Returns null if the program is to run for real. */
  private static @Nullable TapedPrograms tapesFor(ProcessBuilder builder, Route route) {
    String program = builder.command().get(0);
    if (route instanceof Route.Taped taped) {
      for (TapedPrograms each : taped.programs()) {
        if (each.takes(program)) {
          return each;
        }
      }
      taped.programs().forEach(each -> each.refuseIfStubbed(program));
      return null;
    }
    var refused = (Route.Refused) route;
    String name = TapedPrograms.nameOf(program);
    if (!refused.programs().contains(name)) {
      return null;
    }
    var failure =
        new ReplayException(ErrorCode.E_TAPE_MISS, name + " was not started: " + refused.reason());
    // No test can be failed for this, and code on a background thread often drops exceptions.
    System.getLogger("dev.ccontrol").log(System.Logger.Level.WARNING, failure.getMessage());
    throw failure;
  }

  /** Returns a copy, since the caller may read or reuse its builder. */
  private static ProcessBuilder withShims(ProcessBuilder builder, Route route) throws IOException {
    ProcessBuilder copy = TapedPrograms.copyOf(builder);
    if (route instanceof Route.Taped taped) {
      TapedPrograms.addShims(taped.programs(), copy);
    } else if (route instanceof Route.Refused refused && !refused.programs().isEmpty()) {
      RefusingShims.addTo(copy, refused);
    }
    return copy;
  }
}
