package dev.ccontrol.replay.spi.agent;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/**
 * Has methods of the JDK call us before their own code. Nothing is changed before the first call of
 * {@link #install}, and a hook stays for the life of the JVM. Thread-safe.
 */
final class JdkHooks {
  /** Where {@code -javaagent:ccontrol-agent.jar} keeps what the JVM gave it. */
  private static final String LAUNCHER = "dev.ccontrol.replay.cli.agent.AgentLauncher";

  /**
   * The JDK's classes cannot see ours, so they find the handlers in a class that we add to one of
   * their packages. That opens the package to the class path, and this one has nothing to hide.
   */
  private static final Class<?> HOST = Function.class;

  private static @Nullable Instrumentation instrumentation;

  private JdkHooks() {}

  /** Runs before a method, on its caller's thread. */
  @FunctionalInterface
  interface Handler {
    /**
     * Returns what the method is to return at once, or null to let it run.
     *
     * @param subject the method's receiver or, if it is static, its first argument or, with none,
     *     its name
     */
    @Nullable Object before(Object subject) throws IOException;
  }

  /** A handler, and the method that calls it. */
  record Hook(String className, String method, String descriptor, Handler handler) {}

  static synchronized void use(Instrumentation given) {
    instrumentation = given;
  }

  static synchronized void install(List<Hook> hooks) {
    Instrumentation jvm = instrumentation();
    try {
      jvm.redefineModule(
          HOST.getModule(),
          Set.of(),
          Map.of(),
          Map.of(HOST.getPackageName(), Set.of(JdkHooks.class.getModule())),
          Set.of(),
          Map.of());
      for (Hook hook : hooks) {
        var transformer = new Transformer(hook, defineHolder(hook.handler()));
        jvm.addTransformer(transformer, true);
        jvm.retransformClasses(transformer.target);
        if (!transformer.done) {
          throw cannotIntercept(
              hook.className()
                  + "."
                  + hook.method()
                  + " could not be changed in Java "
                  + Runtime.version().feature()
                  + ". Use a newer ccontrol, or Replay.start and shims.",
              null);
        }
      }
    } catch (ReflectiveOperationException | UnmodifiableClassException e) {
      throw cannotIntercept(
          "this JVM's classes cannot be changed (" + e + "). Use Replay.start and shims.", e);
    }
  }

  private static Instrumentation instrumentation() {
    if (instrumentation == null) {
      instrumentation = fromLauncher().orElseGet(JdkHooks::attach);
    }
    return instrumentation;
  }

  private static Optional<Instrumentation> fromLauncher() {
    try {
      return Optional.ofNullable(
          (Instrumentation)
              ClassLoader.getSystemClassLoader()
                  .loadClass(LAUNCHER)
                  .getMethod("instrumentation")
                  .invoke(null));
    } catch (ReflectiveOperationException notGiven) {
      return Optional.empty();
    }
  }

  private static Instrumentation attach() {
    try {
      return ByteBuddyAgent.install();
    } catch (IllegalStateException e) {
      throw cannotIntercept(
          "no agent could be attached to this JVM. Run it on a JDK with -XX:+EnableDynamicAgentLoading,"
              + " or add -javaagent:lib/ccontrol-agent.jar from ccontrol's archive.",
          e);
    }
  }

  /** Returns the name of a new class in the JDK, whose one field holds the handler. */
  private static String defineHolder(Handler handler) throws ReflectiveOperationException {
    // Another copy of ccontrol, in another class loader, may have added classes too.
    String name =
        HOST.getPackageName()
            + ".CcontrolHook"
            + Long.toHexString(ThreadLocalRandom.current().nextLong());
    MethodHandle handle =
        MethodHandles.lookup()
            .findVirtual(Handler.class, "before", MethodType.methodType(Object.class, Object.class))
            .bindTo(handler);
    MethodHandles.privateLookupIn(HOST, MethodHandles.lookup())
        .defineClass(HookBytecode.holder(name))
        .getField(HookBytecode.FIELD)
        .set(null, handle);
    return name;
  }

  private static ReplayException cannotIntercept(String reason, @Nullable Throwable cause) {
    return new ReplayException(
        ErrorCode.E_IO, "cannot intercept the starts of programs: " + reason, cause);
  }

  /** Stays registered, so that the hook survives when another agent changes the same class. */
  private static final class Transformer implements ClassFileTransformer {
    private final Hook hook;
    private final String holder;
    private final Class<?> target;
    private volatile boolean done;

    Transformer(Hook hook, String holder) throws ClassNotFoundException {
      this.hook = hook;
      this.holder = holder;
      this.target = Class.forName(hook.className());
    }

    @Override
    public byte @Nullable [] transform(
        @Nullable ClassLoader loader,
        @Nullable String name,
        @Nullable Class<?> redefined,
        @Nullable ProtectionDomain domain,
        byte[] bytes) {
      if (redefined != target) {
        return null;
      }
      byte[] changed = HookBytecode.withCall(bytes, hook.method(), hook.descriptor(), holder);
      done = changed != null;
      return changed;
    }
  }
}
