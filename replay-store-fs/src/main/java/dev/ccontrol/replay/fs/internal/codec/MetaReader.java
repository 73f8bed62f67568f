package dev.ccontrol.replay.fs.internal.codec;

import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue.Kind;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tape.TemporaryName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Reads a tape's {@code meta}. */
final class MetaReader {
  private MetaReader() {}

  static TapeMeta read(JsonField meta, int version, NoteCollector notes) {
    TapeObject.META.open(meta, notes);
    var args = new ArrayList<String>();
    for (JsonField arg : meta.get("args").items()) {
      args.add(arg.spelling());
    }
    var env = new HashMap<String, String>();
    for (JsonField variable : meta.get("env").members()) {
      env.put(variable.name(), variable.spelling());
    }
    JsonField pty = TapeObject.SIZE.open(meta.get("pty"), notes);
    TapeMeta.Builder builder =
        TapeMeta.builder(meta.get("program").spelling())
            .createdAt(meta.get("createdAt").spellingOrNull())
            .args(args)
            .env(meta.has("env") ? env : null)
            .cwd(meta.get("cwd").spellingOrNull())
            .pty(pty.present() ? TapeValues.size(pty) : null)
            .mergeStderr(meta.get("mergeStderr").flag())
            .tag(meta.get("tag").spellingOrNull())
            .scope(meta.get("scope").spellingOrNull())
            .call(meta.get("call").indexOr(0))
            .step(meta.get("step").indexOr(0))
            .parallel(meta.get("parallel").flag())
            .seed(meta.has("seed") ? meta.get("seed").whole(Long.MIN_VALUE, Long.MAX_VALUE) : null);
    if (meta.has("kind")) {
      builder.kind(meta.get("kind").constant(TapeKind.class));
    }
    if (meta.has("latency")) {
      builder.latency(latency(meta.get("latency")));
    }
    if (meta.has("errorRate")) {
      builder.errorRate(
          requireNonNullElse(meta.get("errorRate").number(), Double.NaN).doubleValue());
    }
    if (version >= 2) {
      builder.after(meta.get("after").list(step -> step.between(1, Integer.MAX_VALUE)));
      builder.reads(meta.has("reads") ? new FileFields(notes).reads(meta.get("reads")) : null);
      builder.temporary(meta.get("temporary").list(entry -> temporaryName(entry, notes)));
    }
    for (JsonField member : meta.members()) {
      if (!TapeObject.META.isNewer(member.name(), version)
          && !TapeObject.META.spellings().contains(member.name())) {
        builder.field(member.name(), member.value().plain());
      }
    }
    JsonField redacted = meta.get("redacted");
    if (redacted.is(Kind.BOOLEAN)) { // Other recorders write a flag here.
      builder.field("redacted", redacted.flag());
    } else {
      builder.redacted(secrets(redacted, notes));
    }
    TapeMeta built = builder.build();
    boolean rateAtFault = meta.has("errorRate") && !built.programName().isBlank();
    TapeRules.refuse(meta.get(rateAtFault ? "errorRate" : "program"), TapeRules.flaw(built));
    return built;
  }

  private static Latency latency(JsonField field) {
    try {
      if (field.is(Kind.STRING)) {
        return Latency.parse(field.text());
      }
      List<JsonField> ends = field.is(Kind.LIST) ? field.items() : List.of(field, field);
      if (ends.size() != 2) {
        throw field.error("a latency range must be [min, max] in milliseconds");
      }
      return Latency.between(ends.get(0).index(), ends.get(1).index());
    } catch (ReplayException e) {
      throw field.error(e.detail());
    }
  }

  private static TemporaryName temporaryName(JsonField entry, NoteCollector notes) {
    TapeObject.TEMPORARY.open(entry.required(), notes);
    TemporaryName.Renew renew =
        switch (requireNonNullElse(entry.get("renew").spellingOrNull(), "never")) {
          case "never" -> TemporaryName.Renew.NEVER;
          case "if-taken" -> TemporaryName.Renew.IF_TAKEN;
          case "always" -> TemporaryName.Renew.ALWAYS;
          default -> throw entry.get("renew").problem("must be never, if-taken or always");
        };
    return new TemporaryName(
        entry.get("tmp").between(1, 999_999_999),
        entry.get("example").spelling(),
        renew,
        entry.get("env").spellingOrNull(),
        entry.get("file").spellingOrNull(),
        entry.get("place").indexOr(0));
  }

  private static List<MaskedSecret> secrets(JsonField list, NoteCollector notes) {
    var secrets = new ArrayList<MaskedSecret>();
    for (JsonField entry : list.items()) {
      TapeObject.SECRET.open(entry.required(), notes);
      secrets.add(
          new MaskedSecret(
              entry.get("secret").between(1, 999_999_999),
              requireNonNullElse(entry.get("kind").spellingOrNull(), "secret"),
              entry.get("env").spellingOrNull(),
              entry.get("spaces").flag(),
              entry.get("form").spellingOrNull(),
              entry.get("encodes").indexOr(0)));
    }
    return secrets;
  }
}
