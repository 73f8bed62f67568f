package dev.ccontrol.replay.cli.doctor;

import java.util.Locale;

/**
 * The result of one check.
 *
 * @param detail what worked, or else what went wrong and what to do
 */
record Finding(Status status, String detail) {
  enum Status {
    OK,
    /** Something does not work, but recording and replay do. */
    WARNING,
    /** Recording or replay cannot work. */
    FAILED,
    /** Not tried, because something that it needs has failed. */
    SKIPPED;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Finding ok(String detail) {
    return new Finding(Status.OK, detail);
  }

  static Finding warning(String detail) {
    return new Finding(Status.WARNING, detail);
  }

  static Finding failed(String detail) {
    return new Finding(Status.FAILED, detail);
  }
}
