package dev.ccontrol.replay.tape;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;

/**
 * What a program did to one path.
 *
 * @param path relative to the program's working folder, or beginning with a folder's {@linkplain
 *     Placeholder placeholder}
 * @param before what a replay must find there; a regular file is a {@link FileState.Digest}
 * @param after what a replay leaves there; a regular file is a {@link FileState.Content}
 * @param shared whether another job ran at the same time, and may have been the one that did it
 */
public record FileChange(String path, FileState before, FileState after, boolean shared) {
  /** Refuses, with {@code E_TAPE_INVALID}, an empty path and a regular file in the wrong form. */
  public FileChange {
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
    return new FileChange(path, new FileState.Absent(), after, false);
  }

  /** Returns a copy with other states. */
  public FileChange withStates(FileState before, FileState after) {
    return new FileChange(path, before, after, shared);
  }

  /** Returns a copy with another path. */
  public FileChange withPath(String path) {
    return new FileChange(path, before, after, shared);
  }
}
