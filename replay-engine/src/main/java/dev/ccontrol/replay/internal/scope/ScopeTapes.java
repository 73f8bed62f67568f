package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.LaunchMatcher;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.PartialTapeWriter;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.runtime.settings.Log;
import dev.ccontrol.replay.internal.storage.ScopeBackup;
import dev.ccontrol.replay.internal.storage.ScopeIndex;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.internal.storage.TapeRepository;
import dev.ccontrol.replay.internal.storage.TapeUsage;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.spi.ScopeOwner;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.Summary;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Saves one scope's recordings, and tracks its use of tapes and its failures. Thread-safe. */
public final class ScopeTapes implements TapeAccess {
  /** The run's outcome, as its owner declares it. It only ever moves to a later constant. */
  private enum Verdict {
    FINE,
    FAILED,
    DISCARDED
  }

  private final @Nullable String name;
  private final TapeRepository repository;
  private final ScopeReport report;
  private final Log log;
  private final boolean saveOnFailure;
  private final TapeUsage usage = new TapeUsage();
  private final @Nullable CallSequence calls;
  private final @Nullable ScopeSaver saver;
  private final Map<Integer, AtomicLong> launches = new ConcurrentHashMap<>();
  private final List<ReplayException> failures = new CopyOnWriteArrayList<>();
  private final AtomicReference<Verdict> verdict = new AtomicReference<>(Verdict.FINE);
  private volatile @Nullable Summary finalSummary;
  private volatile boolean refused;
  private volatile AtomicLong unsavedBytes = new AtomicLong();
  private volatile @Nullable ScopeBackup backup;
  private volatile @Nullable ScopeOwner owner;

  /** In a suite's member, what says why a call must not go live. The suite saves and reports it. */
  private volatile @Nullable Function<Call, Optional<String>> memberCheck;

  /** In the run of a suite, its members. */
  private volatile @Nullable SuiteScopes suite;

  /** Without a name, tapes are reusable and each recording is saved when its call is closed. */
  public ScopeTapes(
      @Nullable String name,
      TapeRepository repository,
      ScopeReport report,
      Log log,
      boolean saveOnFailure) {
    this.saveOnFailure = saveOnFailure;
    this.name = name;
    this.repository = repository;
    this.report = report;
    this.log = log;
    this.calls = name == null ? null : new CallSequence(name, repository.cache());
    this.saver =
        name == null ? null : new ScopeSaver(name, requireNonNull(calls), repository, usage);
  }

  @Override
  public String location() {
    return repository.store().location();
  }

  @Override
  public ProgramTapes tapesOf(String program) {
    return repository.cache().tapesOf(program);
  }

  @Override
  public ProgramTapes tapesForMiss(String program) {
    // A test's miss is never explained by another test's tape, but a run may have the wrong name.
    return name == null || owner != null || !repository.store().list(program).isEmpty()
        ? tapesOf(program)
        : tapesOfAllScopes(program);
  }

  ProgramTapes tapesOfAllScopes(String program) {
    return repository.cache().whole().tapesOf(program);
  }

  ScopeIndex scopeIndex() {
    return repository.cache().scopes();
  }

  /** Returns what saves the scope, if it has a name. */
  Optional<ScopeSaver> saver() {
    return Optional.ofNullable(saver);
  }

  public void leadSuite(SuiteScopes members) {
    suite = members;
  }

  void joinSuite(ScopeTapes run, ScopeOwner member, Function<Call, Optional<String>> whyNotLive) {
    unsavedBytes = run.unsavedBytes;
    owner = member;
    memberCheck = whyNotLive;
  }

  @Override
  public Optional<String> whyNotLive(Call call) {
    Function<Call, Optional<String>> check = memberCheck;
    return check != null
        ? check.apply(call)
        : Optional.ofNullable(owner).flatMap(asked -> asked.whyNotLive(call.launch()));
  }

  boolean replayedAny() {
    return calls != null && calls.replayedAny();
  }

  /** Has the misses end in this owner's advice. */
  public void ownedBy(ScopeOwner owner) {
    this.owner = owner;
  }

  @Override
  public String reword(String message) {
    ScopeOwner asked = owner;
    return asked == null ? message : asked.reword(message);
  }

  @Override
  public Optional<String> advice() {
    ScopeOwner asked = owner;
    if (asked == null) {
      return Optional.empty();
    }
    var lines = new ArrayList<String>();
    log.notice(() -> lines.addAll(renameAdvice(place -> asked.isGone(place.scope()))));
    lines.add(asked.howToRecord());
    return Optional.of(String.join("\n", lines));
  }

  /** If this scope has no tapes, points out those of the given scopes that would fit it. */
  List<String> renameAdvice(Predicate<TapePlace> leftBehind) {
    return requireNonNull(calls)
        .firstCall()
        .filter(call -> repository.store().list().isEmpty())
        .map(call -> RenameAdvice.linesFor(call, repository, leftBehind))
        .orElse(List.of());
  }

  @Override
  public CallSequence.@Nullable Slot beginCall(Call call) {
    return calls == null ? null : calls.begin(call);
  }

  /** Counts the recorded call that a stub answers as played, if there is one. */
  void stubbed(Call call) {
    if (calls != null) {
      var matcher = new LaunchMatcher(call, tapesOf(call.launch().programName()));
      calls
          .stubbed(
              call, matcher.candidates().isEmpty() ? matcher.otherKind() : matcher.candidates())
          .ifPresent(group -> used(group.tapes().stream().map(StoredTape::id).toList()));
    }
  }

  @Override
  public long randomStream(Call call) {
    int launch =
        Objects.hash(
            call.launch().programName(), call.folders().withoutNumbers(call.launch().args()));
    return ((long) launch << 32)
        + launches.computeIfAbsent(launch, key -> new AtomicLong()).getAndIncrement();
  }

  @Override
  public void used(Collection<String> tapeIds) {
    usage.used(tapeIds);
  }

  @Override
  public AtomicLong unsavedBytes() {
    return name == null ? new AtomicLong() : unsavedBytes;
  }

  @Override
  public PartialTapeWriter partialTapes() {
    return repository.partialTapes();
  }

  @Override
  public void save(FinishedRecording recording, CallSequence.@Nullable Slot slot) {
    if (verdict.get() == Verdict.DISCARDED) {
      return;
    }
    if (slot == null) {
      repository.save(
          recording.withTape(
              TapeFinisher.prepareForStorage(
                  recording.call(),
                  TapeFinisher.decorateAndLearnSecrets(recording.call(), recording.tape()))),
          usage);
      return;
    }
    try {
      slot.recorded(recording);
    } catch (ReplayException e) {
      failed(e);
      throw e;
    }
  }

  @Override
  public void failed(ReplayException failure) {
    if (!failures.contains(failure) && !failures.contains(failure.getCause())) {
      failures.add(failure);
    }
    if (calls != null) {
      calls.missed();
    }
  }

  public List<ReplayException> failures() {
    var all = new ArrayList<>(failures);
    suite().ifPresent(members -> all.addAll(members.failures()));
    return List.copyOf(all);
  }

  private Optional<SuiteScopes> suite() {
    return Optional.ofNullable(suite);
  }

  boolean isFailed() {
    return verdict.get() != Verdict.FINE;
  }

  boolean isDiscarded() {
    return verdict.get() == Verdict.DISCARDED;
  }

  boolean savesOnFailure() {
    return saveOnFailure;
  }

  public void markFailed() {
    verdict.compareAndSet(Verdict.FINE, Verdict.FAILED);
  }

  public void discard() {
    verdict.set(Verdict.DISCARDED);
  }

  /** Undoes what closing saved. */
  public void undoSave() {
    ScopeBackup old = backup;
    backup = null;
    if (old != null) {
      old.restore(repository.store());
      repository.cache().reload();
    }
  }

  /** Returns the account so far, or as it was on closing. */
  public Summary summary() {
    Summary summary = finalSummary;
    if (summary != null) {
      return summary;
    }
    Summary own = ownSummary();
    return suite().map(members -> members.summaryWith(own)).orElse(own);
  }

  private Summary ownSummary() {
    return usage.summary(report.tapesOf(name));
  }

  /**
   * A named scope is saved only if its run completed: a part of one would replay as if it were the
   * whole.
   */
  void close(boolean reported) {
    if (memberCheck != null) {
      return;
    }
    try {
      if (!isDiscarded()) {
        Steps.runAll(
            List.of(
                () -> suite().ifPresent(members -> new SuiteSaver(members, log).save()),
                this::save));
      }
      if (reported || suite != null) {
        report(failures.isEmpty() && !isFailed() && !refused);
      }
    } finally {
      if (finalSummary == null) {
        finalSummary = usage.summary(List.of());
      }
    }
  }

  private void save() {
    if (saver == null || !failures.isEmpty() || !saver.hasRecordings()) {
      return;
    }
    String reason = saveOnFailure ? null : saver.reasonNotToSave(isFailed());
    if (reason != null) {
      refused = true;
      log.log(
          Level.WARNING,
          "not-saved",
          null,
          reason
              + ", so the scope's tapes stay as they were. To replace them all the same, pass --save-on-failure");
      return;
    }
    CallSequence.Recorded recorded = saver.finish();
    // Another process may have recorded the scope meanwhile.
    scopeIndex().changed(requireNonNull(name));
    backup = new ScopeBackup(repository.store(), requireNonNull(name));
    saver
        .commit(recorded)
        .forEach(text -> log.log(Level.WARNING, "not-installed", null, reword(text)));
  }

  private void report(boolean passed) {
    log.notice(
        () -> {
          finalSummary = summary();
          report.logSummary(name, summary(), failures.isEmpty() && !isDiscarded() && !refused);
        });
    Runnable writeUsage = () -> report.writeUsage(() -> needed(passed));
    if (!failures().isEmpty()) {
      log.notice(report::mentionPartials);
    }
    if (passed) {
      writeUsage.run();
      requireAllCalls();
    } else {
      log.notice(writeUsage); // The run fails in any case, and must do so for its own reason.
    }
    suite().ifPresent(SuiteScopes::requireAllCalls);
  }

  /** A scope that failed might have gone on to use all its tapes, so none counts as unused. */
  private Set<String> needed(boolean passed) {
    Summary summary = summary();
    var ids = new TreeSet<>(summary.used());
    ids.addAll(summary.written());
    ids.addAll(name != null && !passed ? ownSummary().unused() : List.of());
    suite().ifPresent(members -> ids.addAll(members.mayBeNeeded()));
    return ids;
  }

  void requireAllCalls() {
    if (name != null && requireNonNull(calls).onlyReplayed()) {
      report.requireAllCalls(name, this::ownSummary);
    }
  }
}
