package dev.ccontrol.replay.internal.storage.tools;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.files.ScratchTree;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.ManualEdits;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the calls of one scope, or one tape outside a scope, in a scratch copy of the project. They
 * share their files, temporary names and secrets, and each may depend on those before it.
 */
final class ScopeVerifier {
  private final ToolContext real;
  private final ScratchProject scratch;
  private final TransportFactory live;
  private final boolean update;
  private final @Nullable Secrets secrets;
  private final TemporaryNames names = new TemporaryNames();
  private final List<StoredTape> tapes;

  /** The paths that are written by tapes which this verification has replaced. */
  private final Set<Path> rewritten = new HashSet<>();

  private @Nullable ScratchTree tree;

  /** The index of the first tape whose files have not been written yet. */
  private int next;

  /**
   * {@code tapes} are all that the scope has, in recorded order, whether or not they are verified.
   */
  ScopeVerifier(
      ToolContext real,
      ScratchProject scratch,
      TransportFactory live,
      boolean update,
      List<StoredTape> tapes) {
    this.real = real;
    this.scratch = scratch;
    this.live = live;
    this.update = update;
    this.tapes = tapes;
    this.secrets = real.calls().newSecrets();
    for (StoredTape stored : tapes) {
      if (secrets != null && stored.tape().meta().scope() != null) {
        secrets.secretValues().reserve(stored.tape());
      }
      stored.tape().meta().temporary().forEach(name -> names.reserve(name.number()));
      VerifyRun.givenTemporaryNames(stored.tape()).forEach(names::reserve);
    }
  }

  /** Copies the project, and takes back in the copy what an earlier run of the scope has left. */
  private ScratchTree tree() {
    if (tree == null) {
      ScratchTree made = scratch.newTree();
      var unshared = new TemporaryNames();
      var used = new HashSet<Path>();
      var all = new ArrayDeque<Supplier<ScratchTree.TapeFiles>>();
      for (StoredTape stored : tapes) {
        var run =
            new VerifyRun(
                scratch.context(),
                stored.tape(),
                Bindings.NONE,
                scratch.temporaryFolder(),
                real.calls().newSecrets(),
                unshared);
        Path cwd = requireNonNull(run.call().launch().cwd());
        used.add(cwd);
        used.add(cwd.resolve(run.call().launch().program()).normalize());
        used.addAll(run.filesIn(made).paths());
        all.push(() -> run.filesIn(made));
      }
      scratch.reset(used);
      all.forEach(files -> files.get().rewind());
      tree = made;
    }
    return tree;
  }

  private VerifyRun runOf(StoredTape stored, Bindings supplied) {
    return new VerifyRun(
        scratch.context(), stored.tape(), supplied, scratch.temporaryFolder(), secrets, names);
  }

  /** Verifies a tape. The files of earlier ones that did not run are taken from those tapes. */
  TapeReport verify(StoredTape stored, Bindings supplied) {
    ScratchTree files = tree();
    while (next < tapes.size() && !tapes.get(next).id().equals(stored.id())) {
      runOf(tapes.get(next++), Bindings.NONE).withOwnNames().filesIn(files).standIn();
    }
    VerifyRun run = runOf(stored, supplied);
    ScratchTree.TapeFiles own = run.filesIn(files);
    Launch launch = run.call().launch();
    Optional<String> obstacle =
        own.changeOutside()
            .map(
                path ->
                    "it changes "
                        + TerminalText.visible(path)
                        + ", which is outside the project and so has no scratch copy")
            .or(own::prepare)
            .or(
                () ->
                    Optional.of("its program is a file that only a tape has supplied")
                        .filter(
                            unused ->
                                launch.program().contains("/")
                                    && files.isFromTape(
                                        requireNonNull(launch.cwd()).resolve(launch.program()))));
    if (obstacle.isPresent()) {
      return new TapeReport(stored.id(), Outcome.SKIPPED, obstacle.get());
    }
    Tape fresh = run.record(live, own.watch(run.call()));
    // The program may have failed for lack of a file that was cleared away as its own output.
    if (succeeds(stored.tape()) && !succeeds(fresh) && own.bringBackCleared()) {
      run = runOf(stored, supplied);
      fresh = run.record(live, own.watch(run.call()));
    }
    next++;
    var comparison =
        new FileComparison(stored.tape(), fresh, own, path -> !rewritten.contains(path));
    TapeReport report = compare(stored, comparison, run);
    ScratchTree.TapeFiles written = run.filesIn(files);
    written.ran();
    if (report.outcome() == Outcome.REWRITTEN) {
      FileChanges.of(fresh.exchanges())
          .forEach(change -> written.locate(change.path()).ifPresent(rewritten::add));
    }
    return report;
  }

  private static boolean succeeds(Tape tape) {
    return tape.last().exit() != null && tape.last().exit().success();
  }

  private TapeReport compare(StoredTape stored, FileComparison files, VerifyRun rerun) {
    Tape old = stored.tape();
    Tape fresh = files.fresh();
    List<String> recorded = rerun.lines(old);
    List<String> actual = rerun.lines(fresh);
    List<String> recordedFiles = files.lines(old, text -> rerun.compared(old, text));
    List<String> actualFiles = files.lines(fresh, text -> rerun.compared(fresh, text));
    if (old.last().exit() != null) {
      recorded.add("[" + TranscriptFormatter.ending(old.last()) + "]");
      actual.add(
          "["
              + (fresh.last().cut() ? "still running" : TranscriptFormatter.ending(fresh.last()))
              + "]");
    }
    // A tape that was cut says nothing of later output, so the program may print more.
    if (recordedFiles.equals(actualFiles)
        && (old.last().exit() != null
            ? recorded.equals(actual)
            : String.join("\n", actual).startsWith(String.join("\n", recorded)))) {
      return new TapeReport(
          stored.id(),
          Outcome.PASSED,
          rerun.comparesAll()
              ? ""
              : "ccontrol did not record it, so only the text after each input was compared");
    }
    recorded.addAll(recordedFiles);
    actual.addAll(actualFiles);
    String diff =
        scratch.asInProject(
            rerun.call().mask(TranscriptFormatter.diff("tape", recorded, "program", actual)));
    if (!update) {
      return new TapeReport(stored.id(), Outcome.DRIFTED, diff);
    }
    TapeMeta was = old.meta();
    TapeMeta meta =
        fresh.meta().toBuilder()
            .program(was.program())
            .tag(was.tag())
            .scope(was.scope())
            .call(was.call())
            .step(was.step())
            .after(was.after())
            .parallel(was.parallel())
            .cwd(old.formatVersion() == 0 ? null : was.cwd())
            .env(old.formatVersion() == 0 || was.env() == null ? null : fresh.meta().env())
            .build();
    Tape updated = fresh.withMeta(meta);
    if (old.last().cut() && fresh.last().cut()) {
      var exchanges = new ArrayList<>(fresh.exchanges());
      exchanges.set(
          exchanges.size() - 1,
          fresh
              .last()
              .cutAfter(Math.max(old.last().durationMillis(), fresh.last().durationMillis())));
      updated = updated.withExchanges(exchanges);
    }
    return real.rewrite(stored, ManualEdits.carryOver(old, updated), diff);
  }
}
