package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.cast.CastVersion;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.files.FileTracker;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.KeyGrouper;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.redact.Lookalikes;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.storage.StoreOpener;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.internal.storage.TapeUsage;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.spi.CastCodec;
import dev.ccontrol.replay.spi.ScratchFolders;
import dev.ccontrol.replay.spi.UsageFiles;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.tools.TapeListing;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import dev.ccontrol.replay.tools.VerifyApproval;
import dev.ccontrol.replay.tools.VerifyMode;
import dev.ccontrol.replay.transport.TransportFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tools on one store. The larger ones have a class of their own in this package. */
public record StoredTapeTools(
    ToolContext context,
    StoreOpener stores,
    CastCodec casts,
    UsageFiles usageFiles,
    FileTracker files,
    ScratchFolders scratchFolders,
    TransportFactory live)
    implements TapeTools {

  @Override
  public String location() {
    return context.store().location();
  }

  @Override
  public List<TapeListing> list(List<String> tapes) {
    var listings = new ArrayList<TapeListing>();
    for (TapeHeader header : context.select(tapes)) {
      listings.add(listing(header.id(), false, () -> context.read(header.id())));
    }
    for (String name :
        tapes.isEmpty() ? context.repository().partialTapes().list() : List.<String>of()) {
      listings.add(
          listing(ToolContext.PARTIAL + name, true, () -> context.one(ToolContext.PARTIAL + name)));
    }
    return listings;
  }

  private static TapeListing listing(String id, boolean partial, Supplier<StoredTape> reader) {
    try {
      Tape tape = reader.get().tape();
      return new TapeListing(
          id,
          tape.meta().toBuilder()
              .scope(TapePlace.scopeOf(TapeHeader.of(id, "", tape.meta())))
              .build(),
          tape.exchanges().size(),
          FileChanges.of(tape.exchanges()).size(),
          TranscriptFormatter.ending(tape.last()),
          partial,
          null);
    } catch (ReplayException e) {
      if (e.code() != ErrorCode.E_TAPE_INVALID) {
        throw e;
      }
      return new TapeListing(id, null, 0, 0, "open", partial, e.detail());
    }
  }

  @Override
  public Tape read(String tape) {
    return context.one(tape).tape();
  }

  @Override
  public String show(String tape) {
    return String.join(
        "\n",
        TranscriptFormatter.byExchange(
            context.one(tape).tape(), text -> text, TranscriptFormatter::readable));
  }

  @Override
  public Optional<String> diff(String tape, String other) {
    StoredTape first = context.one(tape);
    StoredTape second = context.one(other);
    UnaryOperator<String> normalize = context.settings().matching()::normalize;
    List<String> a =
        TranscriptFormatter.byExchange(first.tape(), normalize, TranscriptFormatter::exact);
    List<String> b =
        TranscriptFormatter.byExchange(second.tape(), normalize, TranscriptFormatter::exact);
    boolean onlyTimingDiffers =
        Objects.equals(first.tape().meta().reads(), second.tape().meta().reads())
            && FileChanges.of(first.tape().exchanges())
                .equals(FileChanges.of(second.tape().exchanges()))
            && TapeIdentity.of(first.tape()).equals(TapeIdentity.of(second.tape()))
            && Transcript.of(first.tape().exchanges())
                .equals(Transcript.of(second.tape().exchanges()))
            && TranscriptFormatter.ending(first.tape().last())
                .equals(TranscriptFormatter.ending(second.tape().last()));
    return a.equals(b) || onlyTimingDiffers
        ? Optional.empty()
        : Optional.of(TranscriptFormatter.diff(first.id(), a, second.id(), b));
  }

  @Override
  public List<TapeProblem> validate(List<String> tapes) {
    return new Validator(context).validate(tapes);
  }

  @Override
  public List<TapeReport> verify(
      List<String> tapes, VerifyMode mode, VerifyApproval approval, Consumer<TapeReport> progress) {
    return new Verifier(context, files, scratchFolders, live, mode, approval, progress)
        .verify(tapes);
  }

  @Override
  public List<TapeReport> redact(List<String> tapes, boolean inPlace) {
    return new StoredTapeMasker(context).redact(tapes, inPlace);
  }

  @Override
  public Set<String> used(List<Path> usage) {
    return new Pruner(context, usageFiles, usage).used();
  }

  @Override
  public List<TapeReport> prune(List<String> tapes, List<Path> usage, boolean delete) {
    return new Pruner(context, usageFiles, usage).prune(tapes, delete);
  }

  @Override
  public List<TapeReport> minimize(List<String> tapes) {
    return new Minimizer(context).minimize(tapes);
  }

  @Override
  public List<TapeReport> migrate(List<String> tapes) {
    return context.applyToAll(
        tapes,
        stored ->
            stored.tape().formatVersion() > 0
                ? new TapeReport(stored.id(), Outcome.UNCHANGED, "")
                : context.rewrite(stored, Migration.of(stored.tape()), ""));
  }

  @Override
  public List<TapeReport> move(String folder, String to) {
    return FolderMove.move(context, folder, to);
  }

  @Override
  public List<TapeReport> copy(List<String> tapes, String toLocation, boolean overwrite) {
    List<TapeHeader> selected = context.select(tapes);
    try (TapeStore target = stores.open(toLocation)) {
      Map<String, String> versions =
          target.list().stream().collect(Collectors.toMap(TapeHeader::id, TapeHeader::version));
      return selected.stream()
          .map(header -> copy(header, target, versions.get(header.id()), overwrite))
          .toList();
    }
  }

  private TapeReport copy(
      TapeHeader header, TapeStore target, @Nullable String existing, boolean overwrite) {
    String id = header.id();
    Optional<Bytes> document = context.store().document(id);
    if (header.problem() != null || document.isEmpty()) {
      return new TapeReport(
          id, Outcome.DAMAGED, Objects.toString(header.problem(), "it was removed meanwhile"));
    }
    if (existing != null && target.document(id).equals(document)) {
      return new TapeReport(id, Outcome.UNCHANGED, "");
    }
    boolean copied =
        (existing == null || overwrite)
            && target.commit(List.of(new TapeChange.PutDocument(id, existing, document.get())));
    return copied
        ? new TapeReport(id, Outcome.COPIED, "")
        : new TapeReport(
            id,
            Outcome.FAILED,
            target.location() + " has another tape with this id; --overwrite replaces it");
  }

  @Override
  public void exportCast(String tape, CastVersion version, OutputStream out) throws IOException {
    Tape source = context.one(tape).tape();
    var templates = Templates.withStars(source, context.callFor(source));
    Tape filled =
        source
            .withMeta(
                source.meta().toBuilder()
                    .args(
                        source.meta().args().stream()
                            .map(arg -> templates.expand(arg, Bindings.NONE))
                            .toList())
                    .build())
            .withExchanges(
                source.exchanges().stream()
                    .map(exchange -> templates.expandAll(exchange, Bindings.NONE))
                    .toList());
    casts.write(filled, version, out);
  }

  @Override
  public String importCast(String name, InputStream cast, List<String> command) throws IOException {
    Tape read = casts.read(name, cast, command);
    Call call = context.calls().create(Launch.of(read.meta().program(), read.meta().args()));
    Tape tape = Lookalikes.escape(read.withExchanges(KeyGrouper.intoLines(read.exchanges())));
    Secrets secrets = call.secrets();
    tape = tape.withMeta(tape.meta().toBuilder().env(null).cwd(null).build());
    return save(call, secrets == null ? tape : TapeFinisher.withMaskedPrompts(secrets.mask(tape)));
  }

  private String save(Call call, Tape tape) {
    context.repository().save(FinishedRecording.of(call, tape), new TapeUsage());
    return call.context().tapeId().orElseThrow();
  }

  @Override
  public String accept(String partial) {
    Tape tape = context.one(partialId(partial)).tape();
    // A call that was still running has no place in its scope yet.
    boolean placed = tape.meta().call() > 0;
    String id =
        save(
            context.callFor(tape),
            placed ? tape : tape.withMeta(tape.meta().toBuilder().scope(null).build()));
    reject(partial);
    return id;
  }

  @Override
  public void reject(String partial) {
    String name = partialId(partial).substring(ToolContext.PARTIAL.length());
    if (!context.repository().partialTapes().list().contains(name)) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "there is no partial tape '"
              + name
              + "' for "
              + context.store().location()
              + ". `ccontrol tapes list` shows them.");
    }
    context.repository().partialTapes().delete(name);
  }

  private static String partialId(String name) {
    return name.startsWith(ToolContext.PARTIAL) ? name : ToolContext.PARTIAL + name;
  }
}
