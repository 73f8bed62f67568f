package dev.ccontrol.replay.tape;

import dev.ccontrol.replay.text.Bytes;
import java.util.List;

/** What is at a path. */
public sealed interface FileState {
  /** The most bytes of file content that one tape holds: 32 MiB. */
  int MAX_BYTES = 32 << 20;

  /**
   * In place of permissions: what is there keeps its own, and what is new gets those of the umask.
   */
  int USUAL_MODE = 0;

  /** Nothing. */
  record Absent() implements FileState {}

  /**
   * A folder.
   *
   * @param mode its permissions, or {@link #USUAL_MODE}
   */
  record Folder(int mode) implements FileState {}

  /**
   * A symbolic link.
   *
   * @param target what it points to, which need not exist
   */
  record Link(String target) implements FileState {}

  /**
   * A regular file, with what it holds.
   *
   * @param data its bytes. Only {@linkplain #isText text} has placeholders
   * @param executable whether it can be run
   * @param mode its permissions, or {@link #USUAL_MODE}
   */
  record Content(Bytes data, boolean executable, int mode) implements FileState {
    /** A plain file with the usual permissions. */
    public Content(Bytes data) {
      this(data, false, USUAL_MODE);
    }

    /** Returns whether the bytes are UTF-8 without a NUL. */
    public boolean isText() {
      return data.isText();
    }

    /** Returns a copy with other bytes. */
    public Content withData(Bytes data) {
      return new Content(data, executable, mode);
    }
  }

  /**
   * A regular file that can be recognized, but not restored.
   *
   * @param value 32 hex digits made from its masked, portable text, or from its bytes if it is
   *     binary
   * @param secrets for each masked value in that text, in order, its number on the tape, or 0 if it
   *     occurs nowhere on the tape. Empty if all would be 0
   */
  record Digest(String value, List<Integer> secrets) implements FileState {
    /** A file of which no digest is stored, because one could give a credential away. */
    public static final Digest CREDENTIAL = new Digest("credential");

    /** A file that had changed before the recorder read it. */
    public static final Digest UNREAD = new Digest("unread");

    /** Copies the list. */
    public Digest {
      secrets = List.copyOf(secrets);
    }

    /** The digest of a file without masked values. */
    public Digest(String value) {
      this(value, List.of());
    }
  }
}
