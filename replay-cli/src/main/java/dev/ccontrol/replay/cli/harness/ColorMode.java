package dev.ccontrol.replay.cli.harness;

import java.io.IOException;
import java.nio.file.Path;

/** When to colour what is written for people. */
public enum ColorMode {
  AUTO,
  ALWAYS,
  NEVER;

  public static final int STDOUT = 1;
  private static final int STDERR = 2;

  public String green(String text) {
    return paint("32", text);
  }

  public String red(String text) {
    return paint("31", text);
  }

  public String faint(String text) {
    return paint("2", text);
  }

  private String paint(String code, String text) {
    return on(STDERR) == ALWAYS ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }

  /** Decides {@link #AUTO} for a descriptor. Where that is not done, it is decided for stderr. */
  public ColorMode on(int descriptor) {
    if (this != AUTO) {
      return this;
    }
    return System.getenv().getOrDefault("NO_COLOR", "").isEmpty() && isTerminal(descriptor)
        ? ALWAYS
        : NEVER;
  }

  public static boolean isTerminal(int descriptor) {
    try {
      String path = Path.of("/dev/fd/" + descriptor).toRealPath().toString();
      return path.startsWith("/dev/pts/") || path.startsWith("/dev/tty");
    } catch (IOException e) {
      return false; // A pipe has no path.
    }
  }
}
