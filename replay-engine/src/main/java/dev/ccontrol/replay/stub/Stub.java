package dev.ccontrol.replay.stub;

import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;

/**
 * An answer that is made in code and never saved. Unless told otherwise it prints nothing, exits
 * with 0 at once, and answers every call that matches. Each method changes this stub for the calls
 * that follow, and returns it. Thread-safe.
 *
 * <pre>{@code
 * replay.stub(command("git", "push", any())).exit(1).stderr("rejected\n").times(2);
 * }</pre>
 *
 * <p>A value out of range is refused with {@code E_CLI_INVALID_ARG}. Of {@link #exit}, {@link
 * #killedBy}, {@link #hang} and {@link #notInstalled}, the last one given counts.
 */
public interface Stub {
  /** Adds text to the output, as UTF-8. No line end is added; on a terminal, LF becomes CR LF. */
  default Stub stdout(String text) {
    return stdout(Bytes.utf8(text));
  }

  /** Adds bytes to the output. */
  Stub stdout(Bytes data);

  /** Like {@link #stdout(String)}, for stderr. The two are written in the order given. */
  default Stub stderr(String text) {
    return stderr(Bytes.utf8(text));
  }

  /** Adds bytes to stderr. */
  Stub stderr(Bytes data);

  /** Like {@link #file(Path, Bytes)}, with text as UTF-8. */
  default Stub file(String path, String text) {
    return file(Path.of(path), Bytes.utf8(text));
  }

  /**
   * Writes a file before the output, replacing what is there and making the folders above it. The
   * call fails unless the path lies in the project, a temporary folder or a watched path.
   *
   * @param path absolute, or relative to the call's working folder
   */
  Stub file(Path path, Bytes content);

  /** Exits with this code, from 0 to 255, after the output. */
  Stub exit(int code);

  /** Dies of this signal after the output, as in a crash. It must be one that ends a program. */
  Stub killedBy(Signal signal);

  /** Runs on after the output, until a signal ends it or its caller closes it. */
  Stub hang();

  /**
   * Fails to start, as a program that is not on the PATH does, with no output, files or delay. If
   * the pattern has no arguments, this holds for every call of the program.
   */
  Stub notInstalled();

  /** Waits this long, in real time, before it answers. */
  Stub delay(Duration delay);

  /** Reads its input to the end before it answers. Otherwise it takes none from a shared stdin. */
  Stub readStdin();

  /** Answers only this many calls, at least 1. Later ones go to an older stub, or to the tapes. */
  Stub times(int count);
}
