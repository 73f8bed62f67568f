package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.spi.SuiteMember;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.text.TerminalText;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Saves the scopes of a suite when its run has ended, each by its own outcome, and says what it
 * left.
 */
final class SuiteSaver {
  private static final int MOST_NAMED = 10;

  private final SuiteScopes suite;
  private final ScopeTapes run;
  private final Log log;

  /** The names of the scopes to which each warning applies. */
  private final Map<String, List<String>> warnings = new LinkedHashMap<>();

  SuiteSaver(SuiteScopes suite, Log log) {
    this.suite = suite;
    this.run = suite.run().tapes().orElseThrow();
    this.log = log;
  }

  /** Saves what may be saved. A save that fails stops no other, and is thrown at the end. */
  void save() {
    List<SuiteEntry> recorded =
        suite.entries().stream().filter(entry -> entry.saver().hasRecordings()).toList();
    if (!recorded.isEmpty() || run.saver().filter(ScopeSaver::hasRecordings).isPresent()) {
      suite.shareSecrets(recorded);
      run.scopeIndex().reload(); // Another process may have recorded meanwhile.
    }
    // Every choice is made first, so that none depends on what this run saves.
    var toSave = new ArrayList<SuiteEntry>();
    var refused = new ArrayList<SuiteEntry>();
    suite.entries().stream()
        .collect(Collectors.groupingBy(SuiteEntry::name, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(executions -> choose(executions, toSave, refused));
    log.notice(() -> adviseOnRenames(refused));
    List<String> notRun = toSave.isEmpty() ? List.of() : suite.testsNotRun();
    var steps = new ArrayList<Runnable>();
    toSave.forEach(entry -> steps.add(() -> save(entry, notRun)));
    steps.add(() -> warnings.forEach((text, names) -> warn(text + ":" + listed(names))));
    Steps.runAll(steps);
    if (!toSave.isEmpty() && refused.isEmpty()) {
      removeTapesOfOneScope();
    }
  }

  /** Of several executions with one name, the last that did not fail is saved. */
  private void choose(
      List<SuiteEntry> executions, List<SuiteEntry> toSave, List<SuiteEntry> refused) {
    SuiteEntry entry =
        executions.stream()
            .filter(
                each ->
                    each.saver().hasRecordings()
                        && each.member().outcome() != SuiteMember.Outcome.FAILED)
            .reduce((earlier, later) -> later)
            .orElse(executions.get(executions.size() - 1));
    if (executions.stream().anyMatch(each -> !each.tapes().failures().isEmpty())) {
      note("a call had no answer in", entry);
      refused.add(entry);
    } else if (entry.saver().hasRecordings()) {
      String reason = run.savesOnFailure() ? null : reasonNotToSave(entry);
      if (reason == null) {
        toSave.add(entry);
      } else {
        note("not saved, since " + reason, entry);
        entry.tapes().discard();
        refused.add(entry);
      }
    }
  }

  private @Nullable String reasonNotToSave(SuiteEntry entry) {
    SuiteMember.Outcome outcome = entry.member().outcome();
    SortedSet<String> missing = entry.saver().missingPrograms();
    boolean failed =
        outcome == SuiteMember.Outcome.FAILED
            || (outcome == SuiteMember.Outcome.UNKNOWN && run.isFailed());
    String failure = outcome == SuiteMember.Outcome.FAILED ? "the test failed" : "the run failed";
    if (failed && missing.isEmpty() && suite.followsReplayedSetUp(entry)) {
      return failure
          + ", perhaps because its fixtures were only replayed (--record overwrite runs them too)";
    }
    String reason;
    if (outcome == SuiteMember.Outcome.FAILED) {
      reason =
          missing.isEmpty() ? failure : missing.first() + " could not be started and " + failure;
    } else if (outcome == SuiteMember.Outcome.SKIPPED && !entry.saver().stored().isEmpty()) {
      reason = "the test was skipped";
    } else {
      reason = entry.saver().reasonNotToSave(failed);
    }
    if (reason != null) {
      return reason + " (--save-on-failure saves all the same)";
    }
    return missing.stream()
        .filter(
            program ->
                !suite.overwrites(entry.scope())
                    && MissingProgram.hasRun(run.tapesOfAllScopes(program)))
        .findFirst()
        .map(
            program ->
                program
                    + " is not installed here, though it was for other tests (--record overwrite saves all the same)")
        .orElse(null);
  }

  /**
   * A fixture whose calls are the same keeps its tapes while some of its tests did not run, since
   * their tapes may hold its old answers, such as the id of a commit.
   */
  private void save(SuiteEntry entry, List<String> notRun) {
    CallSequence.Recorded recorded = entry.saver().finish();
    Optional<String> waiting = entry.firstUserAmong(notRun);
    ScopeSaver.Change change =
        waiting.isPresent() ? entry.saver().changeBy(recorded) : ScopeSaver.Change.CALLS;
    if (change == ScopeSaver.Change.CALLS) {
      entry.saver().commit(recorded).forEach(warning -> note(warning, entry));
      if (suite.followsReplayedSetUp(entry)) {
        note(
            "recorded while its fixtures were only replayed (if it needs more of their effects than files, pass --record overwrite)",
            entry);
      }
      return;
    }
    entry.saver().keepStored();
    if (change == ScopeSaver.Change.ANSWERS) {
      note(
          "answers have changed, but the tapes stay for the tests that did not run, such as "
              + TerminalText.visible(waiting.orElseThrow())
              + " (record all of them to replace these, or delete the tapes of those that cannot run)",
          entry);
    }
  }

  private void adviseOnRenames(List<SuiteEntry> refused) {
    Set<TapePlace> leftBehind = refused.isEmpty() ? Set.of() : suite.leftBehind();
    for (SuiteEntry entry : refused.subList(0, Math.min(refused.size(), MOST_NAMED))) {
      for (String line : entry.tapes().renameAdvice(leftBehind::contains)) {
        warn(TerminalText.visible(entry.name()) + " has no tapes. " + line);
      }
    }
  }

  /**
   * Overwriting a run that 0.1.0 recorded replaces its tapes, though the new ones lie elsewhere.
   */
  private void removeTapesOfOneScope() {
    List<StoredTape> old = suite.tapesOfOneScope();
    if (!old.isEmpty() && !run.isFailed() && suite.overwrites(suite.run())) {
      run.saver().filter(saver -> !saver.hasRecordings()).ifPresent(saver -> saver.delete(old));
    }
  }

  private void note(String warning, SuiteEntry entry) {
    warnings
        .computeIfAbsent(warning, key -> new ArrayList<>())
        .add(TerminalText.visible(entry.name()));
  }

  private void warn(String text) {
    log.log(Level.WARNING, "tests", null, text);
  }

  private static String listed(List<String> names) {
    return names.stream().limit(MOST_NAMED).map(name -> "\n  " + name).collect(Collectors.joining())
        + (names.size() > MOST_NAMED ? "\n  and " + (names.size() - MOST_NAMED) + " more" : "");
  }
}
