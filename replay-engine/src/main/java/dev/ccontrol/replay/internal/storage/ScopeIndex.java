package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.spi.ScopeFolder;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeStore;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which of a store's tapes belong to which scope. One listing of the store serves all the scopes of
 * a runtime. Thread-safe.
 */
public final class ScopeIndex {
  /** Windows drops a dot at the end of a name, and keeps some names for devices. */
  private static final Pattern NOT_PORTABLE =
      Pattern.compile("(?i)(^|/)(con|prn|aux|nul|com\\d|lpt\\d)(\\.[^/]*)?$|\\.$");

  private final TapeStore store;
  private final Set<String> changed = new HashSet<>();
  private @Nullable Listing listing;

  /** The scopes that have been given a folder which held no tapes, by its name in lower case. */
  private final Map<String, String> promised = new HashMap<>();

  /** The tapes of one scope that lie in one folder. */
  public record Stored(TapePlace place, List<TapeHeader> tapes) {}

  private static final class Listing {
    /** By the folder's name in lower case. */
    final Map<String, Map<TapePlace, Stored>> folders = new LinkedHashMap<>();

    final List<TapeHeader> damaged = new ArrayList<>();
    final Map<String, ScopeFolder> folderNames = new HashMap<>();

    void add(TapeHeader header) {
      TapePlace place =
          TapePlace.of(header, scope -> folderNames.computeIfAbsent(scope, ScopeFolder::of));
      if (place != null) {
        folders
            .computeIfAbsent(keyOf(place.folder()), key -> new LinkedHashMap<>())
            .computeIfAbsent(place, key -> new Stored(place, new ArrayList<>()))
            .tapes()
            .add(header);
      } else if (header.problem() != null) {
        damaged.add(header);
      }
    }

    Collection<Stored> in(String folder) {
      return folders.getOrDefault(keyOf(folder), Map.of()).values();
    }
  }

  ScopeIndex(TapeStore store) {
    this.store = store;
  }

  private static String keyOf(String folder) {
    return Normalizer.normalize(folder, Normalizer.Form.NFC)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT);
  }

  private Listing listing() {
    if (listing == null) {
      var read = new Listing();
      store.list().forEach(read::add);
      changed.clear();
      listing = read;
    }
    return listing;
  }

  /** Returns every scope that had tapes when the store was last listed. */
  public synchronized List<Stored> all() {
    return listing().folders.values().stream().flatMap(each -> each.values().stream()).toList();
  }

  /** Returns a scope's tapes, and the damaged ones that may be its own, sorted by id. */
  synchronized List<TapeHeader> tapesOf(String scope) {
    if (changed.contains(scope)) {
      listAgain(scope);
      changed.remove(scope);
    }
    var tapes = new ArrayList<TapeHeader>();
    storedOf(scope).forEach(stored -> tapes.addAll(stored.tapes()));
    ScopeFolder folder = ScopeFolder.of(scope);
    for (TapeHeader damaged : listing().damaged) {
      String id = damaged.id();
      boolean inNoScopesFolder = id.indexOf('/') == id.lastIndexOf('/');
      if (inNoScopesFolder
          || id.startsWith(folder.plain() + "/")
          || id.startsWith(folder.distinct() + "/")) {
        tapes.add(damaged);
      }
    }
    tapes.sort(Comparator.comparing(TapeHeader::id));
    return tapes;
  }

  /** Lists only a scope's two folders again, unless tapes elsewhere count as lying in them. */
  private void listAgain(String scope) {
    Listing old = listing;
    if (old == null) {
      return;
    }
    ScopeFolder folder = ScopeFolder.of(scope);
    List<String> names = List.of(folder.plain(), folder.distinct());
    Predicate<TapeHeader> inside =
        tape -> names.stream().anyMatch(name -> tape.id().startsWith(name + "/"));
    if (!names.stream()
        .flatMap(name -> old.in(name).stream())
        .flatMap(stored -> stored.tapes().stream())
        .allMatch(inside)) {
      reload();
      return;
    }
    var fresh = new Listing();
    names.forEach(name -> store.listFolder(name).forEach(fresh::add));
    for (String name : names) {
      old.folders.compute(keyOf(name), (key, outdated) -> fresh.folders.get(key));
    }
    old.damaged.removeIf(inside);
    old.damaged.addAll(fresh.damaged);
  }

  /** A scope has the tapes that were recorded in it, and those that were moved to its folder. */
  private List<Stored> storedOf(String scope) {
    ScopeFolder folder = ScopeFolder.of(scope);
    var found = new ArrayList<Stored>();
    for (String name : List.of(folder.distinct(), folder.plain())) {
      Collection<Stored> here = listing().in(name);
      boolean takesMoved =
          found.isEmpty()
              && here.stream()
                  .map(Stored::place)
                  .noneMatch(
                      place ->
                          !place.moved()
                              && !place.scope().equals(scope)
                              && place.folder().equals(name));
      for (Stored stored : here) {
        TapePlace place = stored.place();
        if (place.moved()
            ? takesMoved && place.folder().equals(name)
            : place.scope().equals(scope)) {
          found.add(stored);
        }
      }
    }
    return found;
  }

  /** Returns the scopes, as {@link #all} names them, whose tapes this one has. */
  public synchronized List<TapePlace> placesOf(String scope) {
    return storedOf(scope).stream().map(Stored::place).toList();
  }

  /**
   * Returns the folder for a scope's new tapes. That is the one which holds its tapes, else the
   * plain one, unless some file system would refuse that or take it for another scope's.
   */
  public synchronized String folderOf(String scope) {
    List<Stored> own = storedOf(scope);
    if (!own.isEmpty()) {
      return own.get(0).place().folder();
    }
    ScopeFolder folder = ScopeFolder.of(scope);
    if (NOT_PORTABLE.matcher(folder.plain()).find() || !listing().in(folder.plain()).isEmpty()) {
      return folder.distinct();
    }
    String holder = promised.computeIfAbsent(keyOf(folder.plain()), key -> scope);
    return holder.equals(scope) ? folder.plain() : folder.distinct();
  }

  /** Notes that a scope's tapes have changed. The listing still serves the other scopes. */
  public synchronized void changed(String scope) {
    changed.add(scope);
  }

  /** Has the store listed again when it is next needed. */
  public synchronized void reload() {
    listing = null;
  }
}
