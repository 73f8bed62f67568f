package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.policy.Policy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is asked of one run beside its scenario and policy. Immutable. */
public final class RunOptions {
  /** No listeners, and the policy's own artifacts folder. */
  public static final RunOptions DEFAULT = new RunOptions(List.of(), null, null);

  private final List<RunListener> listeners;
  private final Policy.@Nullable Artifacts artifacts;
  private final @Nullable Path failureArtifacts;

  private RunOptions(
      List<RunListener> listeners,
      Policy.@Nullable Artifacts artifacts,
      @Nullable Path failureArtifacts) {
    this.failureArtifacts = failureArtifacts;
    this.listeners = listeners;
    this.artifacts = artifacts;
  }

  /** Adds a listener, which is called after the earlier ones. */
  public RunOptions withListener(RunListener listener) {
    return new RunOptions(
        Stream.concat(listeners.stream(), Stream.of(listener)).toList(),
        artifacts,
        failureArtifacts);
  }

  /** Replaces the policy's artifacts folder. The policy must still allow writing there. */
  public RunOptions withArtifacts(Path folder, boolean overwrite) {
    return new RunOptions(listeners, new Policy.Artifacts(true, folder, overwrite), null);
  }

  /**
   * Replaces the policy's artifacts folder with one that is filled only if the run does not pass.
   * The policy need not allow writing there, and what an earlier run left is then overwritten.
   */
  public RunOptions withFailureArtifacts(Path folder) {
    return new RunOptions(listeners, Policy.DENY_ALL.artifacts(), folder);
  }

  /** Returns the folder of {@link #withFailureArtifacts}. */
  public Optional<Path> failureArtifacts() {
    return Optional.ofNullable(failureArtifacts);
  }

  /** Returns the listeners, in order. */
  public List<RunListener> listeners() {
    return listeners;
  }

  /** Returns what replaces the policy's artifacts section. */
  public Optional<Policy.Artifacts> artifacts() {
    return Optional.ofNullable(artifacts);
  }
}
