package dev.ccontrol.replay.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** The stdout and stderr that commands print on, in UTF-8 whatever the locale. */
public final class Streams {
  private final PrintWriter out;
  private final PrintWriter err;
  private volatile @Nullable IOException writeFailure;

  /** Prints on these streams. */
  public Streams(OutputStream out, OutputStream err) {
    this.out = new PrintWriter(new Watched(out), true, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
  }

  /** Prints on this process's streams, and makes {@code System.out} and {@code err} UTF-8 too. */
  public static Streams ofProcess() {
    var out = new FileOutputStream(FileDescriptor.out);
    var err = new FileOutputStream(FileDescriptor.err);
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    return new Streams(out, err);
  }

  PrintWriter out() {
    return out;
  }

  PrintWriter err() {
    return err;
  }

  /**
   * Flushes, and fails if output was lost. A reader that left early, like {@code head}, is fine.
   */
  void finish() {
    out.flush();
    err.flush();
    IOException failure = writeFailure;
    if (failure != null && !"Broken pipe".equals(failure.getMessage())) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot write to stdout: " + failure.getMessage() + ". The output is incomplete.",
          failure);
    }
  }

  /** Keeps the exception that a {@link PrintWriter} would swallow. */
  private final class Watched extends FilterOutputStream {
    Watched(OutputStream stream) {
      super(stream);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        this.out.write(bytes, offset, length);
      } catch (IOException e) {
        writeFailure = e;
      }
    }
  }
}
