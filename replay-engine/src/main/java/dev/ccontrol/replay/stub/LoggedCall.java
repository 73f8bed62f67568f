package dev.ccontrol.replay.stub;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One call, as it stood when the log was read. Immutable; not for users to implement.
 *
 * <p>The accessors return what the caller really gave, so that a test can compare it. {@link
 * #commandLine}, {@link #toJson} and {@code toString} put {@code ***} in place of secrets.
 */
public interface LoggedCall {
  /** What answered a call. */
  enum Source {
    /** The real program, from the start or after a miss. */
    LIVE,
    /** A tape. */
    TAPE,
    /** A stub. */
    STUB,
    /** Nothing: the call failed before it began, since no tape had it. */
    MISS
  }

  /** Returns a number that orders calls by their start, also across scopes. */
  long sequence();

  /** Returns the name of the call's scope, if that has one. */
  Optional<String> scope();

  /** Returns the program's file name. */
  String program();

  /** Returns the arguments. */
  List<String> args();

  /** Returns the working folder, as an absolute path. */
  Path cwd();

  /** Returns the variables that the caller set, and not those that the call inherited. */
  Map<String, String> env();

  /** Returns what the caller has sent to stdin or typed, up to 256 KiB. */
  Bytes input();

  /**
   * Returns whether there may have been more input than {@link #input} holds: it was too long, or a
   * stub that does not {@linkplain Stub#readStdin read stdin} ended before the end was seen.
   */
  boolean inputTruncated();

  /**
   * Returns how the program ended; 127 if it was not installed. Empty if it still runs, was closed
   * first, or missed.
   */
  Optional<ExitStatus> exit();

  /** Returns what answered. */
  Source source();

  /** Returns the program and its arguments on one line, masked, and quoted as for a shell. */
  String commandLine();

  /** Returns the call as one line of JSON, masked. */
  String toJson();
}
