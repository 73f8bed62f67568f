package dev.ccontrol.replay.internal.launch;

import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.Host;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Makes the calls of one runtime. Thread-safe. */
public final class CallFactory {
  private static final AtomicLong IDS = new AtomicLong();

  private final Settings settings;
  private final Host host;
  private final Log log;
  private final TimeSource time;

  public CallFactory(Settings settings, Host host, Log log, TimeSource time) {
    this.settings = settings;
    this.host = host;
    this.log = log;
    this.time = time;
  }

  /** Returns a factory whose calls are made on another host. */
  public CallFactory on(Host other) {
    return new CallFactory(settings, other, log, time);
  }

  /** Returns an empty set of secrets, or null if masking is off. */
  public @Nullable Secrets newSecrets() {
    return settings.secrets() == null ? null : new Secrets(settings.secrets());
  }

  /** Returns a call outside any scope, with secrets of its own. */
  public Call create(Launch launch) {
    return create(launch, null, newSecrets());
  }

  public Call create(Launch launch, @Nullable String scope, @Nullable Secrets secrets) {
    return create(launch, scope, secrets, new TemporaryNames());
  }

  public Call create(
      Launch launch, @Nullable String scope, @Nullable Secrets secrets, TemporaryNames names) {
    return new Call(
        "s" + IDS.incrementAndGet(), launch, scope, settings, host, log, time, secrets, names);
  }
}
