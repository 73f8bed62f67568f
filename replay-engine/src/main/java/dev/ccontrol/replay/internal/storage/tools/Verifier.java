package dev.ccontrol.replay.internal.storage.tools;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.ManualEdits;
import dev.ccontrol.replay.spi.ScratchFolders;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tools.TapeCommand;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.VerifyApproval;
import dev.ccontrol.replay.tools.VerifyMode;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the real program of each tape, and reports whether it still does what the tape says. */
final class Verifier {
  private final ToolContext context;
  private final ScratchFolders scratchFolders;
  private final TransportFactory live;
  private final VerifyMode mode;
  private final Consumer<TapeReport> progress;
  private final List<TapeReport> reports = new ArrayList<>();
  private final VerifyApproval approval;
  private @Nullable Path scratch;

  Verifier(
      ToolContext context,
      ScratchFolders scratchFolders,
      TransportFactory live,
      VerifyMode mode,
      VerifyApproval approval,
      Consumer<TapeReport> progress) {
    this.approval = approval;
    this.context = context;
    this.scratchFolders = scratchFolders;
    this.live = live;
    this.mode = mode;
    this.progress = progress;
  }

  List<TapeReport> verify(List<String> names) {
    List<TapeHeader> headers = context.select(names);
    List<List<StoredTape>> scopes =
        ToolContext.byScope(headers).stream().map(this::inRecordedOrder).toList();
    if (mode != VerifyMode.DRY_RUN) {
      approval.review(
          scopes.stream().flatMap(List::stream).flatMap(this::commandIfRunnable).toList());
    }
    headers.stream()
        .filter(header -> header.problem() != null)
        .forEach(
            header ->
                report(
                    new TapeReport(
                        header.id(), Outcome.DAMAGED, requireNonNull(header.problem()))));
    for (List<StoredTape> scope : scopes) {
      try {
        verifyTogether(scope);
      } finally {
        if (scratch != null) {
          scratchFolders.remove(scratch);
          scratch = null;
        }
      }
    }
    return reports;
  }

  private List<StoredTape> inRecordedOrder(List<TapeHeader> scope) {
    return scope.stream()
        .filter(header -> header.problem() == null)
        .map(header -> context.read(header.id()))
        .sorted(
            Comparator.comparing((StoredTape stored) -> stored.tape().meta().step())
                .thenComparing(stored -> stored.tape().meta().call()))
        .toList();
  }

  private Stream<TapeCommand> commandIfRunnable(StoredTape stored) {
    try {
      return Stream.of(command(stored));
    } catch (ReplayException e) {
      return Stream.empty(); // Its verification fails in the same way, before anything is started.
    }
  }

  /** Describes a tape's command, without its secrets and without making its temporary folder. */
  private TapeCommand command(StoredTape stored) {
    return TapeCommands.of(
        stored,
        new VerifyRun(
            context,
            live,
            stored.tape(),
            Bindings.NONE,
            () -> Path.of("/{{tmp}}"),
            context.calls().newSecrets(),
            new TemporaryNames()));
  }

  /**
   * A scope's calls share their temporary folder and secrets, and each may depend on those before
   * it.
   */
  private void verifyTogether(List<StoredTape> tapes) {
    Secrets shared = context.calls().newSecrets();
    for (StoredTape stored : tapes) {
      if (shared != null && stored.tape().meta().scope() != null) {
        shared.secretValues().reserve(stored.tape());
      }
    }
    var names = new TemporaryNames();
    String notRun = null;
    for (StoredTape stored : tapes) {
      TapeReport report =
          notRun == null
              ? verify(stored, shared, names)
              : new TapeReport(
                  stored.id(), Outcome.SKIPPED, "it comes after " + notRun + ", which did not run");
      notRun =
          notRun == null
                  && (report.outcome() == Outcome.SKIPPED || report.outcome() == Outcome.FAILED)
              ? stored.id()
              : notRun;
      report(report);
    }
  }

  private void report(TapeReport report) {
    reports.add(report);
    progress.accept(report);
  }

  private TapeReport verify(StoredTape stored, @Nullable Secrets shared, TemporaryNames names) {
    Tape tape = stored.tape();
    var values = new HashMap<Integer, String>();
    for (int number : secretsSent(tape)) {
      String own =
          tape.meta().redacted().stream()
              .filter(secret -> secret.number() == number)
              .map(MaskedSecret::env)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("CCONTROL_SECRET_" + number);
      Map<String, String> environment = context.settings().environment();
      String value =
          environment.getOrDefault(own, environment.getOrDefault("CCONTROL_SECRET_" + number, ""));
      if (value.isEmpty()) {
        return new TapeReport(
            stored.id(),
            Outcome.SKIPPED,
            "it needs the masked "
                + Placeholder.forSecret(number)
                + "; set "
                + own
                + " to supply it");
      }
      values.put(number, value);
    }
    try {
      TapeCommand planned = command(stored);
      if (mode == VerifyMode.DRY_RUN) {
        return new TapeReport(stored.id(), Outcome.WOULD_RUN, planned.description());
      }
      var rerun =
          new VerifyRun(context, live, tape, new Bindings(values), this::scratch, shared, names);
      if (!approval.allows(TapeCommands.of(stored, rerun))) {
        return new TapeReport(
            stored.id(), Outcome.SKIPPED, "not allowed to run: " + planned.description());
      }
      Path folder = requireNonNull(rerun.call().launch().cwd());
      if (scratch != null && folder.startsWith(scratch)) {
        scratchFolders.createInside(folder);
      }
      return compare(stored, rerun);
    } catch (ReplayException e) {
      return new TapeReport(stored.id(), Outcome.FAILED, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Returns the secrets that the program was given: in its launch, its input or its inherited
   * variables.
   */
  private static Set<Integer> secretsSent(Tape tape) {
    var numbers = new TreeSet<Integer>();
    TapeIdentity identity = TapeIdentity.of(tape);
    for (Placeholder placeholder :
        tape.formatVersion() == 0
            ? List.<Placeholder>of()
            : Placeholder.findAll(identity.launch() + identity.inputs())) {
      numbers.add(placeholder.secretNumber());
    }
    tape.meta().redacted().stream()
        .filter(secret -> secret.env() != null)
        .forEach(secret -> numbers.add(secret.number()));
    numbers.remove(0);
    return numbers;
  }

  private Path scratch() {
    if (scratch == null) {
      scratch = scratchFolders.create();
    }
    return scratch;
  }

  private TapeReport compare(StoredTape stored, VerifyRun rerun) {
    Tape old = stored.tape();
    Tape fresh = rerun.record();
    List<String> recorded = rerun.lines(old);
    List<String> actual = rerun.lines(fresh);
    if (old.last().exit() != null) {
      recorded.add("[" + TranscriptFormatter.ending(old.last()) + "]");
      actual.add(
          "["
              + (fresh.last().cut() ? "still running" : TranscriptFormatter.ending(fresh.last()))
              + "]");
    }
    // A tape that was cut says nothing of later output, so the program may print more.
    if (old.last().exit() != null
        ? recorded.equals(actual)
        : String.join("\n", actual).startsWith(String.join("\n", recorded))) {
      return new TapeReport(
          stored.id(),
          Outcome.PASSED,
          rerun.comparesAll()
              ? ""
              : "ccontrol did not record it, so only the text after each input was compared");
    }
    String diff = rerun.call().mask(TranscriptFormatter.diff("tape", recorded, "program", actual));
    if (mode != VerifyMode.UPDATE) {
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
    return context.rewrite(stored, ManualEdits.carryOver(old, updated), diff);
  }
}
