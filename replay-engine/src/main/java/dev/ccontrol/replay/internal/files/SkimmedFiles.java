package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.files.FolderIndex.Entry;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The files of a folder that was listed only by name. In a large project few are ever looked at, so
 * each entry is made on first use. Thread-safe.
 */
final class SkimmedFiles extends AbstractList<Entry> {
  private final List<Path> paths;
  private final Function<Path, Entry> entryFor;
  private final @Nullable Entry[] made;
  private @Nullable Map<Path, Entry> byPath;

  SkimmedFiles(List<Path> paths, Function<Path, Entry> entryFor) {
    this.paths = paths;
    this.entryFor = entryFor;
    this.made = new Entry[paths.size()];
  }

  @Override
  public synchronized Entry get(int index) {
    Entry entry = made[index];
    if (entry == null) {
      entry = entryFor.apply(paths.get(index));
      made[index] = entry;
    }
    return entry;
  }

  @Override
  public int size() {
    return made.length;
  }

  synchronized Map<Path, Entry> byPath() {
    if (byPath == null) {
      var entries = new HashMap<Path, Entry>();
      forEach(entry -> entries.put(entry.path, entry));
      byPath = entries;
    }
    return byPath;
  }
}
