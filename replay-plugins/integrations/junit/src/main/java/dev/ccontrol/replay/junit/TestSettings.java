package dev.ccontrol.replay.junit;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.mode.FallbackMode;
import dev.ccontrol.replay.mode.Preset;
import dev.ccontrol.replay.mode.RecordMode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What {@link UseTapes} and the configuration parameters say about a test's tapes. */
record TestSettings(
    String location,
    Optional<RecordMode> recordMode,
    Optional<FallbackMode> fallback,
    Optional<Path> usage,
    Path snapshots,
    Optional<Boolean> update) {
  private static final String DEFAULT_FOLDER = "src/test/resources/tapes";
  private static final String DEFAULT_SNAPSHOTS = "src/test/resources/snapshots";

  static TestSettings of(UseTapes annotation, ExtensionContext context) {
    return new TestSettings(
        annotation.tapes().isEmpty()
            ? parameter(context, "tapes").orElse(DEFAULT_FOLDER)
            : annotation.tapes(),
        mode(context, "record", RecordMode.class, annotation.record()),
        mode(context, "fallback", FallbackMode.class, annotation.fallback()),
        parameter(context, "usage").map(Path::of),
        Path.of(parameter(context, "snapshots").orElse(DEFAULT_SNAPSHOTS)),
        parameter(context, "update").map(TestSettings::updates));
  }

  private static boolean updates(String value) {
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "ccontrol.update is '" + value + "'; use true or false");
    }
    return Boolean.parseBoolean(value);
  }

  static boolean namesRecordMode(UseTapes annotation, ExtensionContext context) {
    return annotation.record().length > 0 || parameter(context, "record").isPresent();
  }

  ReplayBuilder builder() {
    ReplayBuilder builder = Replay.builder().preset(Preset.TEST).tapes(location).summary(false);
    recordMode.ifPresent(builder::record);
    fallback.ifPresent(builder::fallback);
    usage.ifPresent(builder::usage);
    update.ifPresent(builder::updateSnapshots);
    return builder.snapshots(snapshots);
  }

  private static Optional<String> parameter(ExtensionContext context, String name) {
    return context
        .getConfigurationParameter("ccontrol." + name)
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  private static <T extends Enum<T>> Optional<T> mode(
      ExtensionContext context, String name, Class<T> type, T[] annotated) {
    if (annotated.length > 1) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG, "@UseTapes has several values for " + name + "; give one");
    }
    return parameter(context, name)
        .map(
            value ->
                Arrays.stream(type.getEnumConstants())
                    .filter(mode -> mode.name().equalsIgnoreCase(value.replace('-', '_')))
                    .findFirst()
                    .orElseThrow(
                        () ->
                            new ReplayException(
                                ErrorCode.E_CLI_INVALID_ARG,
                                "ccontrol."
                                    + name
                                    + " is '"
                                    + value
                                    + "'; use one of "
                                    + Arrays.toString(type.getEnumConstants())
                                        .toLowerCase(Locale.ROOT))))
        .or(() -> Arrays.stream(annotated).findFirst());
  }
}
