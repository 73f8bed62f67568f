package dev.ccontrol.replay.internal.storage;

import dev.ccontrol.replay.spi.ScopeFolder;
import dev.ccontrol.replay.store.TapeHeader;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a scope's tape lies. The folder decides which scope it belongs to, so that moving the
 * folder renames the scope.
 *
 * @param folder the scope's folder, which is the tape's id without {@code /PROGRAM/FILE}
 * @param scope the scope that the tape was recorded in or, if it has been moved, its folder
 * @param moved whether the folder is not that of the scope which the tape names
 */
public record TapePlace(String folder, String scope, boolean moved) {
  /** How the built-in generators end a name in a scope: the call's number and a digest. */
  private static final Pattern BUILT_IN_NAME =
      Pattern.compile("-\\d+-[0-9a-f]{8}(-\\d+)?\\.json5$");

  /** Returns null for a tape that is damaged or in no scope. */
  public static @Nullable TapePlace of(TapeHeader tape) {
    return of(tape, ScopeFolder::of);
  }

  /** {@code folders} does what {@link ScopeFolder#of} does, and may remember its answers. */
  static @Nullable TapePlace of(TapeHeader tape, Function<String, ScopeFolder> folders) {
    String scope = tape.scope();
    if (scope == null) {
      return null;
    }
    ScopeFolder own = folders.apply(scope);
    String parent = parentOf(tape.id());
    boolean builtIn = BUILT_IN_NAME.matcher(tape.id()).find();
    // Another generator may leave out the program's folder, or put more folders above it.
    String folder =
        builtIn || ("/" + parent).endsWith("/" + tape.program()) ? parentOf(parent) : parent;
    for (String home : List.of(own.distinct(), own.plain())) {
      if (isSame(folder, home) || (!builtIn && tape.id().startsWith(home + "/"))) {
        return new TapePlace(home, scope, false);
      }
    }
    return folder.isEmpty()
        ? new TapePlace(own.plain(), scope, false)
        : new TapePlace(folder, folder, true);
  }

  /** Returns the scope that a tape belongs to now, or null if it has none. */
  public static @Nullable String scopeOf(TapeHeader tape) {
    TapePlace place = of(tape);
    return place == null ? null : place.scope;
  }

  /**
   * A file system that ignores case merges the folders of the classes {@code Ab} and {@code AB},
   * which is no move. The last part is kept distinct when it is made, so a change there is one.
   */
  private static boolean isSame(String folder, String home) {
    return folder.equalsIgnoreCase(home)
        && folder.endsWith(home.substring(home.lastIndexOf('/') + 1));
  }

  // Every scope's first call uses places as keys, and the JVM is slow to link generated methods.

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TapePlace place
        && folder.equals(place.folder)
        && scope.equals(place.scope)
        && moved == place.moved;
  }

  @Override
  public int hashCode() {
    return 31 * folder.hashCode() + scope.hashCode();
  }

  private static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }
}
