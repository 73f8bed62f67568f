package dev.ccontrol.replay.internal.runtime;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.ServiceLoader;

/** Finds the services of modules that a project need not depend on. */
public final class OptionalModules {
  private OptionalModules() {}

  /** Returns the service, or throws an error that names the artifact which provides it. */
  public static <T> T service(Class<T> type, String feature, String artifact) {
    return ServiceLoader.load(type, type.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new ReplayException(
                    ErrorCode.E_CLI_INVALID_ARG,
                    feature + " needs dev.ccontrol:" + artifact + "; add that dependency"));
  }
}
