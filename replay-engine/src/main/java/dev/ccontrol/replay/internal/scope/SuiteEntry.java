package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.spi.SuiteMember;
import java.util.List;
import java.util.Optional;

/** A test or a fixture of a suite, with its open scope. */
record SuiteEntry(SuiteMember member, Scope scope) {
  ScopeTapes tapes() {
    return scope.tapes().orElseThrow();
  }

  ScopeSaver saver() {
    return tapes().saver().orElseThrow();
  }

  String name() {
    return requireNonNull(scope.name());
  }

  /** Returns whether this is a fixture that the test with this name may use. */
  boolean isSharedWith(String test) {
    return member.sharedBy().filter(test::startsWith).isPresent();
  }

  /** Returns the first of these tests that this fixture serves; none if this is a test itself. */
  Optional<String> firstUserAmong(List<String> tests) {
    return member.sharedBy().isEmpty()
        ? Optional.empty()
        : tests.stream().filter(this::isSharedWith).findFirst();
  }
}
