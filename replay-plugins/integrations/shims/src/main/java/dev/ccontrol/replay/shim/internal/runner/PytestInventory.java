package dev.ccontrol.replay.shim.internal.runner;

import dev.ccontrol.replay.spi.ScopeFolder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the pytest processes of a run have found, and so which stored tests are gone. Not
 * thread-safe.
 */
final class PytestInventory {
  private static final Pattern FIXTURE_NAME =
      Pattern.compile(
          "(?:^|/)" + PytestNames.FIXTURE + "(\\w+)[^/]*$", Pattern.UNICODE_CHARACTER_CLASS);

  /** Only a doctest has a dotted name, after its module: {@code pkg/mod.py/pkg.mod.function}. */
  private static final Pattern DOCTEST =
      Pattern.compile(
          "(?:.*/)?(\\w+)\\.py/(?=\\w+\\.)(?:\\w+\\.)*\\1(?:\\.\\w+)*",
          Pattern.UNICODE_CHARACTER_CLASS);

  private final Path project;
  private final Set<Path> bases = new HashSet<>();

  /**
   * The files and classes whose contents are all known. This and the next three hold folders as
   * well as names.
   */
  private final Set<String> listed = new HashSet<>();

  private final Set<String> found = new HashSet<>();
  private final Set<String> passed = new HashSet<>();
  private final Set<String> listedWithDoctests = new HashSet<>();
  private final Set<String> fixtures = new HashSet<>();

  PytestInventory(Path project) {
    this.project = project;
  }

  void startedIn(Path base) {
    bases.add(base);
  }

  /** A file may be listed more than once, since its doctests have a collector of their own. */
  void listed(String parent, Stream<String> children) {
    add(parent, listed);
    for (String child : children.filter(each -> !found.contains(each)).toList()) {
      add(child, found);
      if (DOCTEST.matcher(child).matches()) {
        add(parent, listedWithDoctests);
      }
    }
  }

  void passed(String name) {
    add(name, passed);
  }

  void defined(List<String> fixtureNames) {
    fixtures.addAll(fixtureNames);
  }

  private static void add(String name, Set<String> to) {
    ScopeFolder folder = ScopeFolder.of(name);
    to.addAll(List.of(name, folder.plain(), folder.distinct()));
  }

  Presence of(String scope) {
    if (passed.contains(scope)) {
      return Presence.PASSED;
    }
    Matcher fixture = FIXTURE_NAME.matcher(scope);
    boolean isFixture = fixture.find();
    int fileEnd = scope.indexOf(".py/");
    if (fileEnd >= 0) {
      String file = scope.substring(0, fileEnd + ".py".length());
      if (!listed.contains(file)
          && !TestFiles.existsFrom(project, file)
          && bases.stream().noneMatch(base -> TestFiles.existsFrom(base, file))) {
        return bases.isEmpty() ? Presence.UNKNOWN : Presence.GONE;
      }
      if (DOCTEST.matcher(scope).matches() && !listedWithDoctests.contains(file)) {
        return Presence.LEFT_OUT; // The run may have lacked --doctest-modules.
      }
    } else if (!isFixture && !scope.equals(PytestNames.SESSION) && !found.contains(scope)) {
      return Presence.UNKNOWN;
    }
    String node =
        isFixture
            ? scope.substring(0, fixture.start())
            : scope.replaceFirst("/" + PytestNames.IMPORT + "$", "");
    if (isMissing(node) || (isFixture && isUndefined(fixture.group(1), node))) {
      return Presence.GONE;
    }
    return node.equals(scope) && !scope.equals(PytestNames.SESSION)
        ? Presence.LEFT_OUT
        : Presence.SET_UP_LEFT_OUT;
  }

  /** Returns whether a node, or a class above it, is not among the contents of its parent. */
  private boolean isMissing(String node) {
    int slash = node.lastIndexOf('/');
    if (slash < 0 || found.contains(node)) {
      return false;
    }
    String parent = node.substring(0, slash);
    return listed.contains(parent) || isMissing(parent);
  }

  /**
   * A fixture's definition was read if any test that it serves was. In a folder's name, a parameter
   * follows {@code _}.
   */
  private boolean isUndefined(String name, String node) {
    return !fixtures.isEmpty()
        && fixtures.stream()
            .noneMatch(defined -> name.equals(defined) || name.startsWith(defined + "_"))
        && listed.stream().anyMatch(each -> node.isEmpty() || (each + "/").startsWith(node + "/"));
  }
}
