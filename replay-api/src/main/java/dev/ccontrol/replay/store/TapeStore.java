package dev.ccontrol.replay.store;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Where tapes are kept. Safe for many threads, and beside other processes that use the same place.
 *
 * <p>A tape's id is a relative path with {@code /} between its parts, ending in {@code .json5}. An
 * id that could leave the store is refused with {@code E_CLI_INVALID_ARG}. A store that cannot be
 * reached fails with {@code E_IO} and never looks empty; one that does not exist yet is empty, and
 * reading does not create it.
 */
public interface TapeStore extends AutoCloseable {
  /** Returns where the store is, without any password. */
  String location();

  /** Returns every tape as it is now, damaged ones included, sorted by id. */
  List<TapeHeader> list();

  /**
   * Returns the tapes of one program, by its file name, and the damaged ones that may be its own,
   * sorted by id.
   */
  default List<TapeHeader> list(String program) {
    var headers = new ArrayList<TapeHeader>();
    for (TapeHeader header : list()) {
      if (header.mayBelongTo(program)) {
        headers.add(header);
      }
    }
    return Collections.unmodifiableList(headers);
  }

  /**
   * Returns the tapes whose id begins with this folder and a slash, damaged ones included, sorted
   * by id. Each save of a scope calls this, so a large store should answer without listing all.
   */
  default List<TapeHeader> listFolder(String folder) {
    return list().stream().filter(header -> header.id().startsWith(folder + "/")).toList();
  }

  /**
   * Returns a tape as it is now, or empty if there is none with this id.
   *
   * @throws ReplayException {@code E_TAPE_INVALID}, with id, line and cause, if it is damaged
   */
  Optional<StoredTape> read(String id);

  /** Returns a tape's stored bytes untouched, even if it is damaged or encrypted. */
  Optional<Bytes> document(String id);

  /**
   * Makes all the changes if every tape still has its expected version, and otherwise none. No
   * reader ever sees a half-written tape, even after a crash.
   *
   * @return false if a version differed
   */
  boolean commit(List<TapeChange> changes);

  /**
   * Calls {@code onChange}, on any thread, after tapes were added, changed or removed, until the
   * store is closed.
   *
   * @return false if this store cannot tell
   */
  default boolean watch(Runnable onChange) {
    return false;
  }

  @Override
  void close();
}
