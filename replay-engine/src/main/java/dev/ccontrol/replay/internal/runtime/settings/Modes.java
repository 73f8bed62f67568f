package dev.ccontrol.replay.internal.runtime.settings;

import dev.ccontrol.replay.context.MatchingContext;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import java.util.function.Function;

/**
 * When the real program may run.
 *
 * @param preset the way ccontrol is being used
 * @param record the record mode
 * @param fallback the fallback mode
 * @param catchUp whether earlier inputs may be sent again
 * @param saveOnFailure whether a run that failed may replace tapes
 * @param disabledByCi whether recording is off, as it is by default where {@code CI} is set
 */
public record Modes(
    Preset preset,
    Function<MatchingContext, RecordMode> record,
    Function<MatchingContext, FallbackMode> fallback,
    CatchUp catchUp,
    boolean saveOnFailure,
    boolean disabledByCi) {

  /** The real program never starts. */
  public static Modes replayOnly() {
    return new Modes(
        Preset.DEFAULT,
        context -> RecordMode.DISABLED,
        context -> FallbackMode.NOT_FOUND,
        CatchUp.REFUSE,
        false,
        false);
  }

  /** Returns these modes, with {@link RecordMode#OVERWRITE} for every call. */
  public Modes overwriting() {
    return new Modes(
        preset, context -> RecordMode.OVERWRITE, fallback, catchUp, saveOnFailure, false);
  }

  static Modes resolve(BuilderOptions options, ExternalSettings sources) {
    Preset preset = options.preset;
    boolean offOnCi = preset == Preset.DEFAULT && sources.onCi();
    boolean offline = preset == Preset.PLAY || preset == Preset.TEST || offOnCi;
    RecordMode record =
        outside(
            sources,
            "record",
            preset,
            RecordMode.class,
            RecordMode.DISABLED,
            offline ? RecordMode.DISABLED : RecordMode.NEW);
    FallbackMode fallback =
        outside(
            sources,
            "fallback",
            preset,
            FallbackMode.class,
            FallbackMode.NOT_FOUND,
            preset == Preset.PROXY ? FallbackMode.PROXY : FallbackMode.NOT_FOUND);
    ExternalSettings.Value catchUp = sources.get("catch_up");
    return new Modes(
        preset,
        options.record != null ? options.record : context -> record,
        options.fallback != null ? options.fallback : context -> fallback,
        options.catchUp != null
            ? options.catchUp
            : catchUp != null ? catchUp.asEnum(CatchUp.class) : CatchUp.RESEND,
        options.saveOnFailure,
        offOnCi && options.record == null && record == RecordMode.DISABLED);
  }

  /** Returns the mode set from outside, unless it would start the real program where it may not. */
  private static <T extends Enum<T>> T outside(
      ExternalSettings sources,
      String key,
      Preset preset,
      Class<T> type,
      T offlineMode,
      T byDefault) {
    ExternalSettings.Value value = sources.get(key);
    if (value == null) {
      return byDefault;
    }
    T mode = value.asEnum(type);
    boolean barred =
        preset == Preset.PLAY || (value.fromFile() && (preset == Preset.TEST || sources.onCi()));
    return barred && mode != offlineMode ? byDefault : mode;
  }
}
