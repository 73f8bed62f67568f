package dev.ccontrol.replay.cli.agent;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The only class of {@code ccontrol-agent.jar} that the application can see. The rest of ccontrol
 * is in jars inside that one, and gets a class loader of its own, so that its libraries never meet
 * the application's.
 */
public final class AgentLauncher {
  private static final List<String> JARS = List.of("ccontrol.jar", "replay-api.jar");

  private static volatile @Nullable Instrumentation instrumentation;

  private AgentLauncher() {}

  /** Called by the JVM before {@code main}. Without options it only keeps the instrumentation. */
  public static void premain(@Nullable String options, Instrumentation jvm)
      throws IOException, ReflectiveOperationException {
    instrumentation = jvm;
    if (options != null && !options.isBlank()) {
      new URLClassLoader("ccontrol", unpack(), ClassLoader.getPlatformClassLoader())
          .loadClass(AgentLauncher.class.getPackageName() + ".AgentRun")
          .getMethod("start", String.class, Instrumentation.class)
          .invoke(null, options, jvm);
    }
  }

  /** Spares {@code Replay.intercept} and {@code @UseTapes} from attaching an agent of their own. */
  public static @Nullable Instrumentation instrumentation() {
    return instrumentation;
  }

  private static URL[] unpack() throws IOException {
    Path home = Files.createTempDirectory("ccontrol-agent-");
    home.toFile().deleteOnExit();
    // The manifest of ccontrol.jar names ../plugins, which must stay inside this private folder.
    Path lib = Files.createDirectory(home.resolve("lib"));
    lib.toFile().deleteOnExit();
    var urls = new ArrayList<URL>();
    for (String name : JARS) {
      Path jar = lib.resolve(name);
      jar.toFile().deleteOnExit();
      try (InputStream packed =
          requireNonNull(AgentLauncher.class.getResourceAsStream(name), name)) {
        Files.copy(packed, jar);
      }
      urls.add(jar.toUri().toURL());
    }
    return urls.toArray(new URL[0]);
  }
}
