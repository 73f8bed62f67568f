package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.CallFactory;
import dev.ccontrol.replay.internal.runtime.settings.Settings;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What every tool needs: finding tapes by what the user typed, and changing them safely. */
public record ToolContext(
    TapeRepository repository, TapeCodec codec, CallFactory calls, Settings settings, Host host) {
  static final String PARTIAL = "partial:";

  TapeStore store() {
    return repository.store();
  }

  /** Returns the tapes that the names stand for, sorted by id. */
  List<TapeHeader> select(List<String> names) {
    List<TapeHeader> all = store().list();
    if (names.isEmpty()) {
      return all;
    }
    var selected = new TreeMap<String, TapeHeader>();
    for (String name : names) {
      List<TapeHeader> found = below(all, name.replaceAll("/+$", ""));
      String inStore = found.isEmpty() ? asId(name) : null;
      found = inStore == null ? found : below(all, inStore);
      if (found.isEmpty() && !"".equals(inStore)) {
        throw new ReplayException(
            ErrorCode.E_CLI_INVALID_ARG,
            "there is no tape '"
                + name
                + "' in "
                + store().location()
                + ". `ccontrol tapes list` shows them; --tapes names another store.");
      }
      found.forEach(header -> selected.put(header.id(), header));
    }
    return List.copyOf(selected.values());
  }

  private static List<TapeHeader> below(List<TapeHeader> all, String id) {
    return all.stream()
        .filter(
            header ->
                id.isEmpty()
                    || header.id().equals(id)
                    || header.id().equals(id + ".json5")
                    || header.id().startsWith(id + "/"))
        .toList();
  }

  /** Returns a file's id in a store that is a folder, or null if it lies elsewhere. */
  private @Nullable String asId(String path) {
    Path root = Path.of(repository.key());
    Path file = host().realPath(host().workingFolder().resolve(path));
    return root.isAbsolute() && file.startsWith(root) ? root.relativize(file).toString() : null;
  }

  /**
   * Returns what the ids below a folder begin with. The folder is named as in an id, or by its
   * path.
   */
  String folder(String name, List<TapeHeader> all) {
    String given = name.replaceAll("/+$", "");
    String inStore = given.isEmpty() || !below(all, given).isEmpty() ? null : asId(name);
    return (inStore == null ? given : inStore) + "/";
  }

  /** Returns the one tape, partial or not, that a name stands for. */
  StoredTape one(String name) {
    if (name.startsWith(PARTIAL)) {
      Bytes document =
          repository
              .partialTapes()
              .read(name.substring(PARTIAL.length()))
              .orElseThrow(
                  () ->
                      new ReplayException(
                          ErrorCode.E_CLI_INVALID_ARG,
                          "there is no '"
                              + name
                              + "' for "
                              + store().location()
                              + ". `ccontrol tapes list` shows them."));
      return new StoredTape(name, "", codec.decode(name, document));
    }
    List<TapeHeader> found = select(List.of(name));
    if (found.size() != 1) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "'" + name + "' stands for " + found.size() + " tapes; name one of them.");
    }
    return read(found.get(0).id());
  }

  StoredTape read(String id) {
    return store()
        .read(id)
        .orElseThrow(
            () ->
                new ReplayException(
                    ErrorCode.E_IO, id + " was removed while it was being read. Try again."));
  }

  /** Applies a tool to a tape that loads, and reports one that does not. */
  TapeReport apply(TapeHeader header, Function<StoredTape, TapeReport> tool) {
    return header.problem() != null
        ? new TapeReport(header.id(), Outcome.DAMAGED, header.problem())
        : tool.apply(read(header.id()));
  }

  /** Applies a tool to each tape that the names stand for. */
  List<TapeReport> applyToAll(List<String> names, Function<StoredTape, TapeReport> tool) {
    return select(names).stream().map(header -> apply(header, tool)).toList();
  }

  TapeReport rewrite(StoredTape old, Tape tape, String detail) {
    return commit(
        old.id(),
        Outcome.REWRITTEN,
        detail,
        List.of(new TapeChange.Put(old.id(), old.version(), tape)));
  }

  TapeReport remove(String id, String version, String detail) {
    return commit(id, Outcome.REMOVED, detail, List.of(new TapeChange.Delete(id, version)));
  }

  TapeReport commit(String id, Outcome outcome, String detail, List<TapeChange> changes) {
    boolean done = store().commit(changes);
    repository.cache().reload();
    return done
        ? new TapeReport(id, outcome, detail)
        : new TapeReport(
            id,
            Outcome.FAILED,
            "somebody else changed it meanwhile, so it was left alone; try again");
  }

  /**
   * Returns a call that stands for a tape's program without running it, for its secrets and
   * folders.
   */
  Call callFor(Tape tape) {
    return calls.create(Launch.of(tape.meta().programName()));
  }

  /** Groups tapes by scope; a tape outside any scope is a group by itself. */
  static Collection<List<TapeHeader>> byScope(List<TapeHeader> headers) {
    return headers.stream()
        .collect(
            Collectors.groupingBy(
                header ->
                    header.scope() == null
                        ? List.of(header.id())
                        : List.of("", TapePlace.scopeOf(header)),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }
}
