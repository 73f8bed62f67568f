package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.ScopeFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The runtimes of one test run, on which each test opens its scope. Tests with the same settings
 * share one, and with it the plugins and the tapes that have been loaded. Thread-safe.
 */
// JUnit before 5.13 closes only a CloseableResource; later ones deprecate it for AutoCloseable.
@SuppressWarnings("deprecation")
final class Runtimes implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  private final Map<TestSettings, Replay> bySettings = new ConcurrentHashMap<>();

  /** A customizer may configure each test differently, so such a test has a runtime of its own. */
  Replay openScope(
      TestSettings settings,
      List<Class<? extends ReplayCustomizer>> customizers,
      TestIdentity test) {
    String scope = hasNumberedTapes(settings, test) ? test.numberedScope() : test.scope();
    if (customizers.isEmpty()) {
      return shared(settings).openScope(scope);
    }
    ReplayBuilder builder = settings.builder().scope(scope);
    customizers.forEach(customizer -> ReflectionSupport.newInstance(customizer).customize(builder));
    return builder.build();
  }

  /** Returns a text without the secrets and this machine's folders, which a tape would not hold. */
  String asStored(TestSettings settings, String text) {
    Replay replay = shared(settings);
    // One argument may mark the next as a secret, as --password does.
    String whole = replay.storedArgs(Launch.of("test", text)).get(0);
    return String.join(", ", replay.storedArgs(Launch.of("test", whole.split(", ", -1))))
        .replaceAll("\\{\\{secret:[^}]*}}", "***");
  }

  private Replay shared(TestSettings settings) {
    return bySettings.computeIfAbsent(settings, key -> key.builder().build());
  }

  /**
   * 0.1.0 stored the tapes of a parameterized test by number, and they are used while they exist.
   */
  private boolean hasNumberedTapes(TestSettings settings, TestIdentity test) {
    if (test.scope().equals(test.numberedScope())) {
      return false;
    }
    String folder = ScopeFolder.of(test.numberedScope()).plain();
    if (!settings.location().contains(":")) {
      return Files.isDirectory(Path.of(settings.location(), folder));
    }
    try {
      return !shared(settings).tapes().list(List.of(folder)).isEmpty();
    } catch (ReplayException e) {
      if (e.code() == ErrorCode.E_CLI_INVALID_ARG) {
        return false;
      }
      throw e;
    }
  }

  @Override
  public void close() {
    bySettings.values().forEach(Replay::close);
  }
}
