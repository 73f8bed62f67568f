package dev.ccontrol.replay.tape;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.Set;

/**
 * What a program did to one path.
 *
 * @param path relative to the program's working folder, or beginning with a folder's {@linkplain
 *     Placeholder placeholder}
 * @param before what a replay must find there; a regular file is a {@link FileState.Digest}
 * @param after what a replay leaves there; a regular file is a {@link FileState.Content}
 * @param marks what else the recording saw
 */
public record FileChange(String path, FileState before, FileState after, Set<Mark> marks) {
  /** A fact about how a change came about. */
  public enum Mark {
    /** Another job ran at the same time, and may have been the one that did it. */
    SHARED,
    /** The program wrote into a file that another process had open, or that had a second name. */
    IN_PLACE,
    /** The file had this content already, and only got a new time or other permissions. */
    TOUCHED
  }

  /** Refuses, with {@code E_TAPE_INVALID}, an empty path and a regular file in the wrong form. */
  public FileChange {
    marks = Set.copyOf(marks);
    if (path.isEmpty()
        || before instanceof FileState.Content
        || after instanceof FileState.Digest) {
      throw new ReplayException(
          ErrorCode.E_TAPE_INVALID,
          "a file change needs a path, and has a file's digest before and its content after");
    }
  }

  /** The making of something where nothing was. */
  public static FileChange creating(String path, FileState after) {
    return new FileChange(path, new FileState.Absent(), after, Set.of());
  }

  /** Returns whether it has a mark. */
  public boolean is(Mark mark) {
    return marks.contains(mark);
  }

  /** Returns a copy with other states. */
  public FileChange withStates(FileState before, FileState after) {
    return new FileChange(path, before, after, marks);
  }

  /** Returns a copy with another path. */
  public FileChange withPath(String path) {
    return new FileChange(path, before, after, marks);
  }
}
