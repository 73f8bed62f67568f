package dev.ccontrol.replay.internal.storage.tools;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.files.MaskedDigests;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.redact.NameMasker;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.TapeNames;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.TerminalText;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds and masks secrets in tapes that are already stored. */
record StoredTapeMasker(ToolContext context) {

  List<TapeReport> redact(List<String> names, boolean inPlace) {
    var reports = new ArrayList<TapeReport>();
    for (List<TapeHeader> scope : ToolContext.byScope(context.select(names))) {
      Call call = context.calls().create(Launch.of("ccontrol"));
      Secrets secrets = call.secrets();
      if (secrets == null) {
        throw new ReplayException(
            ErrorCode.E_REDACTION,
            "redaction is turned off, so no secret could be found. Unset CLAUDECONTROL_REDACT.");
      }
      Secrets knownAtStart = secrets.copy();
      for (TapeHeader header : scope.size() > 1 ? scope : List.<TapeHeader>of()) {
        if (header.problem() == null) {
          secrets.learn(context.read(header.id()).tape());
        }
      }
      var digests = new MaskedDigests();
      for (TapeHeader header : scope) {
        Tape tape = header.problem() == null ? context.read(header.id()).tape() : null;
        if (tape != null
            && tape.exchanges().stream().anyMatch(exchange -> !exchange.files().isEmpty())
            && binaryFilesWithSecrets(tape, secrets).isEmpty()) {
          digests.add(tape, secrets.mask(tape));
        }
      }
      for (TapeHeader header : scope) {
        TapeReport report =
            context.apply(header, stored -> redact(stored, call, secrets, digests, inPlace));
        reports.add(
            withScopeName(
                report,
                header.scope(),
                name -> NameMasker.maskUnreadable(NameMasker.mask(name, knownAtStart), secrets)));
      }
    }
    return reports;
  }

  /** A test finds its tapes by its name, so a secret in that cannot be masked here. */
  private static TapeReport withScopeName(
      TapeReport report, @Nullable String scope, UnaryOperator<String> mask) {
    return scope == null || mask.apply(scope).equals(scope)
        ? report
        : new TapeReport(
            mask.apply(report.id()),
            Outcome.SECRET,
            "in the name of its scope, where it cannot be masked. Delete the scope's folder, and record again");
  }

  private TapeReport redact(
      StoredTape stored, Call call, Secrets secrets, MaskedDigests digests, boolean inPlace) {
    Tape tape = Migration.of(stored.tape());
    List<String> binary = binaryFilesWithSecrets(tape, secrets);
    if (!binary.isEmpty()) {
      return new TapeReport(
          call.mask(stored.id()),
          Outcome.SECRET,
          "in the binary file "
              + TerminalText.visible(call.mask(String.join(", ", binary)))
              + ", where it cannot be masked. Delete the tape, and record again with --ignore-files for that file");
    }
    Tape masked = digests.applyTo(secrets.mask(tape));
    if (masked.equals(tape)) {
      return new TapeReport(stored.id(), Outcome.UNCHANGED, "");
    }
    masked = TapeFinisher.withMaskedPrompts(masked);
    String kinds =
        masked.meta().redacted().stream()
            .filter(secret -> !tape.meta().redacted().contains(secret))
            .map(MaskedSecret::kind)
            .distinct()
            .collect(Collectors.joining(", "));
    kinds = kinds.isEmpty() ? "the digest of a file with a secret" : kinds;
    String id = safeId(stored, masked, call);
    if (!inPlace) {
      return new TapeReport(call.mask(stored.id()), Outcome.SECRET, kinds);
    }
    return id.equals(stored.id())
        ? context.rewrite(stored, masked, "masked: " + kinds)
        : context.commit(
            id,
            Outcome.REWRITTEN,
            "masked: " + kinds + "; renamed, since its old name was made from the secret",
            List.of(
                new TapeChange.Put(id, null, masked),
                new TapeChange.Delete(stored.id(), stored.version())));
  }

  private static List<String> binaryFilesWithSecrets(Tape tape, Secrets secrets) {
    secrets.learn(tape);
    return tape.exchanges().stream()
        .flatMap(exchange -> exchange.files().stream())
        .filter(
            change ->
                change.after() instanceof FileState.Content file
                    && !file.isText()
                    && secrets.files().isInBinary(file.data()))
        .map(FileChange::path)
        .distinct()
        .toList();
  }

  /** A generated name holds pieces of the arguments and inputs, and a hash of them all. */
  private String safeId(StoredTape stored, Tape masked, Call call) {
    TapeIdentity before = TapeIdentity.of(stored.tape());
    TapeIdentity after = TapeIdentity.of(masked);
    boolean generated = stored.id().contains("-" + before.digest().substring(0, 6));
    if (call.mask(stored.id()).equals(stored.id()) && (!generated || before.equals(after))) {
      return stored.id();
    }
    String base =
        TapeNames.baseName(
            context.repository().nameGenerator(),
            FinishedRecording.of(call, masked),
            after,
            scope ->
                requireNonNull(TapePlace.of(TapeHeader.of(stored.id(), "", masked.meta())))
                    .folder());
    int number = 1;
    while (context.store().document(TapeNames.id(base, number)).isPresent()) {
      number++;
    }
    return TapeNames.id(base, number);
  }
}
