package dev.ccontrol.replay.internal.scope;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.ScopeIndex;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.RecordMode;
import dev.ccontrol.replay.spi.SuiteMember;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.Summary;
import dev.ccontrol.replay.store.TapeHeader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The scopes of a suite's tests and fixtures, and how they count in their run. Thread-safe. */
public final class SuiteScopes {
  private final Scope run;
  private final ScopeTapes runTapes;
  private final Predicate<String> leftOut;
  private final List<SuiteEntry> entries = new CopyOnWriteArrayList<>();
  private final List<SuiteEntry> fixtures = new CopyOnWriteArrayList<>();
  private final Map<String, Boolean> replayed = new ConcurrentHashMap<>();
  private @Nullable Boolean oneScope;
  private @Nullable Call probe;
  private @Nullable Secrets credentials;

  /**
   * How far each scope's secrets are in {@link #credentials}, which every reading of a log needs.
   */
  private final IdentityHashMap<Secrets, Integer> collectedRevisions = new IdentityHashMap<>();

  /**
   * {@code leftOut} tells whether a stored scope is that of a test which may exist and did not run.
   */
  public SuiteScopes(Scope run, Predicate<String> leftOut) {
    this.run = run;
    this.runTapes = run.tapes().orElseThrow();
    this.leftOut = leftOut;
  }

  /**
   * Returns a call that is never made. It has the run's settings and the secrets of its
   * environment.
   */
  private synchronized Call probe() {
    if (probe == null) {
      Launch launch = Launch.of("ccontrol");
      probe = run.outsideCall(launch.withBaseEnv(run.outsideCall(launch).settings().environment()));
    }
    return probe;
  }

  boolean overwrites(Scope scope) {
    return scope.modes().record().apply(probe().context()) == RecordMode.OVERWRITE;
  }

  /**
   * Returns the tapes that 0.1.0 recorded in the run's scope, which were those of all its tests.
   */
  List<StoredTape> tapesOfOneScope() {
    return runTapes.saver().map(saver -> saver.inFormat1(probe().rules().tag())).orElse(List.of());
  }

  public synchronized boolean isRecordedAsOneScope() {
    if (oneScope == null) {
      oneScope = !tapesOfOneScope().isEmpty() && !overwrites(run);
    }
    return oneScope;
  }

  public boolean replays(String scope) {
    return replayed.computeIfAbsent(
        scope, name -> !runTapes.scopeIndex().placesOf(name).isEmpty() && !overwrites(run));
  }

  public void add(SuiteMember member, Scope scope) {
    var entry = new SuiteEntry(member, scope);
    setUpOf(entry).forEach(scope::inheritSecrets);
    scope.maskLogWith(this::teachCredentials);
    run.maskLogWith(this::teachCredentials);
    if (member.recordsAgain()) {
      scope.overwrite();
    }
    entry
        .tapes()
        .joinSuite(
            runTapes,
            member,
            call ->
                followsReplayedSetUp(entry) ? member.whyNotLive(call.launch()) : Optional.empty());
    entries.add(entry);
    if (member.sharedBy().isPresent()) {
      fixtures.add(entry);
    }
  }

  Scope run() {
    return run;
  }

  List<SuiteEntry> entries() {
    return entries;
  }

  /**
   * Returns the scopes whose results a member may build on: the run's own, and the fixtures above
   * it.
   */
  private Stream<Scope> setUpOf(SuiteEntry entry) {
    return Stream.concat(
        Stream.of(run),
        fixtures.stream()
            .filter(other -> !other.name().equals(entry.name()) && other.isSharedWith(entry.name()))
            .map(SuiteEntry::scope));
  }

  boolean followsReplayedSetUp(SuiteEntry entry) {
    return setUpOf(entry).anyMatch(scope -> scope.tapes().orElseThrow().replayedAny());
  }

  /**
   * A secret that one scope revealed may have reached another, in a place where no rule finds it.
   */
  void shareSecrets(List<SuiteEntry> recorded) {
    recorded.forEach(entry -> setUpOf(entry).forEach(entry.scope()::inheritSecrets));
    credentials()
        .ifPresent(
            all ->
                Stream.concat(Stream.of(run), recorded.stream().map(SuiteEntry::scope))
                    .flatMap(scope -> scope.secrets().stream())
                    .forEach(secrets -> secrets.learnLongCredentialsOf(all)));
  }

  private void teachCredentials(Secrets learner) {
    credentials().ifPresent(learner::learnLongCredentialsOf);
  }

  /**
   * Returns the credentials that any scope has revealed, whether it recorded, replayed or stubbed.
   */
  private synchronized Optional<Secrets> credentials() {
    if (credentials == null) {
      credentials = run.outsideCall(Launch.of("ccontrol")).secrets();
    }
    if (credentials != null) {
      collect(run, credentials);
      for (SuiteEntry entry : entries) {
        collect(entry.scope(), credentials);
      }
    }
    return Optional.ofNullable(credentials);
  }

  private void collect(Scope scope, Secrets into) {
    for (Secrets revealed : scope.revealedSecrets()) {
      Integer revision = revealed.revision();
      if (!revision.equals(collectedRevisions.put(revealed, revision))) {
        into.learnLongCredentialsOf(revealed);
      }
    }
  }

  List<ReplayException> failures() {
    return entries.stream().flatMap(entry -> entry.tapes().failures().stream()).toList();
  }

  /** Returns the stored scopes that made no call in this run. */
  private Stream<ScopeIndex.Stored> silentScopes() {
    ScopeIndex index = runTapes.scopeIndex();
    Set<TapePlace> inUse =
        Stream.concat(Stream.ofNullable(run.name()), entries.stream().map(SuiteEntry::name))
            .flatMap(name -> index.placesOf(name).stream())
            .collect(Collectors.toSet());
    return index.all().stream().filter(stored -> !inUse.contains(stored.place()));
  }

  /** Returns the stored scopes of the tests and fixtures that did not run. */
  private List<ScopeIndex.Stored> notRun() {
    return silentScopes().filter(stored -> leftOut.test(stored.place().scope())).toList();
  }

  /**
   * Returns the names of the stored tests that did not run. Fixtures do not count, since one whose
   * parameter has been dropped never runs again.
   */
  List<String> testsNotRun() {
    return testsAmong(notRun());
  }

  private List<String> testsAmong(List<ScopeIndex.Stored> scopes) {
    return scopes.stream()
        .map(stored -> stored.place().scope())
        .filter(scope -> entries.isEmpty() || !entries.get(0).member().isSetUp(scope))
        .toList();
  }

  /** A fixture's calls may depend on which tests ran, as when it cleans up after them. */
  private boolean madeAllItsCalls(SuiteEntry entry, List<String> testsNotRun) {
    return passed(entry) && entry.firstUserAmong(testsNotRun).isEmpty();
  }

  /** Returns where the tapes lie that made no call, and that no test is known to need. */
  Set<TapePlace> leftBehind() {
    return silentScopes()
        .map(ScopeIndex.Stored::place)
        .filter(place -> !leftOut.test(place.scope()))
        .collect(Collectors.toSet());
  }

  /**
   * Adds the members to the run's own account. Only tests that passed or are gone have unused
   * tapes.
   */
  Summary summaryWith(Summary own) {
    if (entries.isEmpty()) {
      return own;
    }
    var written = new TreeSet<>(own.written());
    var used = new TreeSet<>(own.used());
    var files = new HashMap<>(own.files());
    var unused = new TreeSet<>(own.unused());
    List<String> testsNotRun = testsNotRun();
    for (SuiteEntry entry : entries) {
      Summary summary = entry.tapes().summary();
      written.addAll(summary.written());
      used.addAll(summary.used());
      files.putAll(summary.files());
      unused.addAll(madeAllItsCalls(entry, testsNotRun) ? summary.unused() : List.of());
    }
    SuiteMember any = entries.get(0).member();
    unused.addAll(idsOf(silentScopes().filter(stored -> any.isGone(stored.place().scope()))));
    used.removeAll(written);
    unused.removeAll(written);
    unused.removeAll(used);
    return new Summary(List.copyOf(written), List.copyOf(used), List.copyOf(unused), files);
  }

  /**
   * Returns the tapes that this run did not use, but that its tests would if all ran to their ends.
   */
  List<String> mayBeNeeded() {
    List<ScopeIndex.Stored> notRun = notRun();
    var ids = new ArrayList<>(idsOf(notRun.stream()));
    List<String> testsNotRun = testsAmong(notRun);
    entries.stream()
        .filter(entry -> !madeAllItsCalls(entry, testsNotRun))
        .forEach(entry -> ids.addAll(entry.tapes().summary().unused()));
    return ids;
  }

  private static List<String> idsOf(Stream<ScopeIndex.Stored> scopes) {
    return scopes.flatMap(stored -> stored.tapes().stream()).map(TapeHeader::id).toList();
  }

  private boolean passed(SuiteEntry entry) {
    SuiteMember.Outcome outcome = entry.member().outcome();
    return entry.tapes().failures().isEmpty()
        && !entry.tapes().isDiscarded()
        && !runTapes.isDiscarded()
        && (outcome == SuiteMember.Outcome.PASSED
            || (outcome == SuiteMember.Outcome.UNKNOWN && !runTapes.isFailed()));
  }

  void requireAllCalls() {
    entries.stream().filter(this::passed).forEach(entry -> entry.tapes().requireAllCalls());
  }
}
