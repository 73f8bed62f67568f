package dev.ccontrol.replay.internal.storage.tools;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.NotInstalled;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.files.FileTracker;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.spi.ScratchFolders;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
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
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the real program of each tape, and reports whether it still does what the tape says. */
final class Verifier {
  private final ToolContext context;
  private final FileTracker files;
  private final ScratchFolders scratchFolders;
  private final TransportFactory live;
  private final VerifyMode mode;
  private final Consumer<TapeReport> progress;
  private final List<TapeReport> reports = new ArrayList<>();
  private final VerifyApproval approval;

  Verifier(
      ToolContext context,
      FileTracker files,
      ScratchFolders scratchFolders,
      TransportFactory live,
      VerifyMode mode,
      VerifyApproval approval,
      Consumer<TapeReport> progress) {
    this.approval = approval;
    this.context = context;
    this.files = files;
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
    List<TapeHeader> all = names.isEmpty() ? headers : context.store().list();
    try (var scratch = new ScratchProject(context, files, scratchFolders)) {
      scopes.stream()
          .filter(scope -> !scope.isEmpty())
          .forEach(scope -> verifyTogether(scope, all, scratch));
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
      return NotInstalled.is(stored.tape())
          ? Stream.empty()
          : Stream.of(command(stored, Bindings.NONE));
    } catch (ReplayException e) {
      return Stream.empty(); // Its verification fails in the same way, before anything is started.
    }
  }

  /** Describes a tape's command as it would run in the project itself. */
  private TapeCommand command(StoredTape stored, Bindings secrets) {
    return TapeCommands.of(
        stored,
        new VerifyRun(
            context,
            stored.tape(),
            secrets,
            Path.of("/{{tmp}}"),
            context.calls().newSecrets(),
            new TemporaryNames()));
  }

  /** Verifies those of a scope's tapes that were chosen. Each tag is another run of the scope. */
  private void verifyTogether(
      List<StoredTape> chosen, List<TapeHeader> all, ScratchProject scratch) {
    String scope =
        chosen.get(0).tape().meta().scope() == null
            ? null
            : TapePlace.scopeOf(TapeHeader.of(chosen.get(0).id(), "", chosen.get(0).tape().meta()));
    List<StoredTape> whole =
        scope == null
            ? chosen
            : inRecordedOrder(
                all.stream().filter(header -> scope.equals(TapePlace.scopeOf(header))).toList());
    for (String tag :
        chosen.stream().map(stored -> stored.tape().meta().tag()).distinct().toList()) {
      Predicate<StoredTape> tagged = stored -> Objects.equals(stored.tape().meta().tag(), tag);
      var verifier =
          new ScopeVerifier(
              context,
              scratch,
              live,
              mode == VerifyMode.UPDATE,
              whole.stream().filter(tagged).toList());
      String notRun = null;
      for (StoredTape stored : chosen.stream().filter(tagged).toList()) {
        if (NotInstalled.is(stored.tape())) {
          report(
              new TapeReport(
                  stored.id(),
                  Outcome.SKIPPED,
                  "its program was not installed, so there is nothing to run"));
          continue;
        }
        TapeReport report =
            notRun == null
                ? refusal(stored)
                : new TapeReport(
                    stored.id(),
                    Outcome.SKIPPED,
                    "it comes after " + notRun + ", which did not run");
        boolean refused = report != null && report.outcome() != Outcome.WOULD_RUN;
        report = report != null ? report : verify(stored, verifier, scratch);
        notRun =
            notRun == null && (refused || report.outcome() == Outcome.FAILED)
                ? stored.id()
                : notRun;
        report(report);
      }
    }
  }

  private void report(TapeReport report) {
    reports.add(report);
    progress.accept(report);
  }

  /** Returns the report on a tape that is not to be run, or null if it is. */
  private @Nullable TapeReport refusal(StoredTape stored) {
    String needed = neededOfCaller(stored.tape());
    if (needed != null) {
      return new TapeReport(stored.id(), Outcome.SKIPPED, "only its script can give it " + needed);
    }
    Bindings secrets = supplied(stored.tape());
    for (int number : secretsSent(stored.tape())) {
      if (!secrets.values().containsKey(number)) {
        return new TapeReport(
            stored.id(),
            Outcome.SKIPPED,
            "it needs the masked "
                + Placeholder.forSecret(number)
                + "; set "
                + variableFor(stored.tape(), number)
                + " to supply it");
      }
    }
    try {
      String description = command(stored, Bindings.NONE).description();
      if (mode == VerifyMode.DRY_RUN) {
        return new TapeReport(stored.id(), Outcome.WOULD_RUN, description);
      }
      return approval.allows(command(stored, secrets))
          ? null
          : new TapeReport(stored.id(), Outcome.SKIPPED, "not allowed to run: " + description);
    } catch (ReplayException e) {
      return new TapeReport(stored.id(), Outcome.FAILED, String.valueOf(e.getMessage()));
    }
  }

  /** Returns what a tape's program had from its caller that a tape cannot supply, or null. */
  private static @Nullable String neededOfCaller(Tape tape) {
    var closing = new Input.Kill(Signal.PIPE);
    if (tape.exchanges().stream().anyMatch(exchange -> closing.equals(exchange.input()))) {
      return "a reader that goes away";
    }
    Map<String, FileState.Digest> reads = Objects.requireNonNullElse(tape.meta().reads(), Map.of());
    return Stream.concat(
            reads.keySet().stream(),
            FileChanges.of(tape.exchanges()).stream().map(FileChange::path))
        .filter(path -> path.startsWith("/dev/fd/"))
        .findFirst()
        .orElse(null);
  }

  private TapeReport verify(StoredTape stored, ScopeVerifier verifier, ScratchProject scratch) {
    try {
      return verifier.verify(stored, supplied(stored.tape()));
    } catch (ReplayException e) {
      return new TapeReport(
          stored.id(), Outcome.FAILED, scratch.asInProject(String.valueOf(e.getMessage())));
    }
  }

  /** Returns the values that the user's variables have for a tape's secrets. */
  private Bindings supplied(Tape tape) {
    Map<String, String> environment = context.settings().environment();
    var values = new HashMap<Integer, String>();
    for (int number : secretsSent(tape)) {
      values.put(
          number,
          environment.getOrDefault(
              variableFor(tape, number),
              environment.getOrDefault("CCONTROL_SECRET_" + number, "")));
    }
    values.values().removeIf(String::isEmpty);
    return new Bindings(values);
  }

  private static String variableFor(Tape tape, int number) {
    return tape.meta().redacted().stream()
        .filter(secret -> secret.number() == number)
        .map(MaskedSecret::env)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("CCONTROL_SECRET_" + number);
  }

  /**
   * Returns the secrets that the program was given: in its launch, its input or its inherited
   * variables.
   */
  private static Set<Integer> secretsSent(Tape tape) {
    var numbers = new TreeSet<Integer>();
    TapeIdentity identity = TapeIdentity.of(tape);
    for (Placeholder placeholder :
        tape.formatVersion() == 0 ? List.<Placeholder>of() : identity.placeholders()) {
      numbers.add(placeholder.secretNumber());
    }
    tape.meta().redacted().stream()
        .filter(secret -> secret.env() != null)
        .forEach(secret -> numbers.add(secret.number()));
    numbers.remove(0);
    return numbers;
  }
}
