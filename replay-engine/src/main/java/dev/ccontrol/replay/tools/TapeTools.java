package dev.ccontrol.replay.tools;

import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.tape.Tape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What {@code ccontrol tapes} does, on one {@code Replay}'s store and with its normalizers, secrets
 * and plugins. ccontrol implements this and may add methods.
 *
 * <p>A tape is named by its id, or by its file's path. Where a list is taken, a folder stands for
 * the tapes below it and an empty list for all; a name that stands for none is {@code
 * E_CLI_INVALID_ARG}. A damaged tape is reported and left alone. A tape is rewritten atomically,
 * with its comments and unknown fields, and not at all if somebody else changed it meanwhile.
 */
public interface TapeTools {
  /** Returns the store's folder, or its URL without any password. */
  String location();

  /** Lists tapes by id, and then any partial ones, whose ids begin with {@code partial:}. */
  List<TapeListing> list(List<String> tapes);

  /** Returns a tape as it is stored, with placeholders for its folders and secrets. */
  Tape read(String tape);

  /** Returns a tape's conversation as a transcript for a person. */
  String show(String tape);

  /**
   * Returns a unified diff of two conversations after normalization, or empty if they are the same.
   */
  Optional<String> diff(String tape, String other);

  /**
   * Checks tapes against the schema, and for unreachable exchanges and tapes that contradict each
   * other.
   */
  List<TapeProblem> validate(List<String> tapes);

  /**
   * Runs each tape's inputs against <b>the real program</b>, a scope's calls in recorded order, and
   * compares output and exit after normalization. A tape that needs a masked secret is skipped
   * unless the variable that held it, or {@code CCONTROL_SECRET_N}, is set.
   *
   * <p>This runs whatever the tapes name, without asking. A call that once succeeded and now fails
   * may run a second time, with the files that it wrote put back. For tapes that you did not
   * record, pass a {@link VerifyApproval}.
   *
   * @param progress told of each tape as it is finished
   */
  default List<TapeReport> verify(
      List<String> tapes, VerifyMode mode, Consumer<TapeReport> progress) {
    return verify(tapes, mode, command -> true, progress);
  }

  /**
   * Verifies only the tapes whose commands are approved. Each tape is read once, so what was
   * approved is what runs. A dry run asks for no approval.
   */
  List<TapeReport> verify(
      List<String> tapes, VerifyMode mode, VerifyApproval approval, Consumer<TapeReport> progress);

  /** Reports the kinds of secret that tapes hold, and masks them if {@code inPlace}. */
  List<TapeReport> redact(List<String> tapes, boolean inPlace);

  /**
   * Returns the ids that usage files name for this store.
   *
   * @param usage files or folders that runs wrote with {@code ReplayBuilder.usage}; if empty, this
   *     replay's own usage folder
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if none of them is about this store
   */
  Set<String> used(List<Path> usage);

  /**
   * Reports the tapes that are not {@linkplain #used used}, and removes them if {@code delete}.
   * Tapes recorded after the latest usage file are kept.
   */
  List<TapeReport> prune(List<String> tapes, List<Path> usage, boolean delete);

  /**
   * Merges chunks, drops timing, and removes tapes that are a prefix of another. No replayed byte
   * changes.
   */
  List<TapeReport> minimize(List<String> tapes);

  /**
   * Rewrites hand-written and foreign tapes in the current format. They match what they matched
   * before.
   */
  List<TapeReport> migrate(List<String> tapes);

  /**
   * Moves a folder of tapes within the store, which renames the scopes in it.
   *
   * @throws ReplayException {@code E_CLI_INVALID_ARG} if the folder has no tapes, or {@code to} has
   *     some
   */
  List<TapeReport> move(String folder, String to);

  /**
   * Copies tapes byte for byte to another store. One that is there with other content stays, unless
   * {@code overwrite}.
   */
  List<TapeReport> copy(List<String> tapes, String toLocation, boolean overwrite);

  /** Writes a tape as an asciicast, with {@code ***} for its secrets. Leaves {@code out} open. */
  void exportCast(String tape, CastVersion version, OutputStream out) throws IOException;

  /**
   * Saves an asciicast as a tape, with secrets masked, and returns its id.
   *
   * @param name names the cast in messages
   * @param command the program and arguments that it shall stand in for; if empty, the cast's own
   */
  String importCast(String name, InputStream cast, List<String> command) throws IOException;

  /**
   * Moves a partial tape into the store, where it replays as a cut one, and returns its id there.
   */
  String accept(String partial);

  /** Removes a partial tape. */
  void reject(String partial);
}
