package dev.ccontrol.replay.internal.runtime;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the services of modules that a project need not depend on. */
public final class OptionalModules {
  /** Looking a service up opens every jar on the class path, so it is done once. */
  private static final Map<Class<?>, Optional<?>> FOUND = new ConcurrentHashMap<>();

  private OptionalModules() {}

  /** Returns the service, or throws an error that names the artifact which provides it. */
  public static <T> T service(Class<T> type, String feature, String artifact) {
    return FOUND
        .computeIfAbsent(type, key -> ServiceLoader.load(type, type.getClassLoader()).findFirst())
        .map(type::cast)
        .orElseThrow(
            () ->
                new ReplayException(
                    ErrorCode.E_CLI_INVALID_ARG,
                    feature + " needs dev.ccontrol:" + artifact + "; add that dependency"));
  }
}
