package dev.ccontrol.replay.fs.internal.json5;

/** Something wrong at one line of a document. Callers add the document's name and an error code. */
public final class DocumentException extends RuntimeException {
  private final int line;
  private final String problem;

  /** Creates a failure at a line, counted from 1. */
  public DocumentException(int line, String problem) {
    super("line " + line + ": " + problem);
    this.line = line;
    this.problem = problem;
  }

  /** Returns the line, from 1. */
  public int line() {
    return line;
  }

  /** Returns the cause and what to do. */
  public String problem() {
    return problem;
  }

  /** Returns {@code name:line: problem}. */
  public String in(Object name) {
    return name + ":" + line + ": " + problem;
  }
}
