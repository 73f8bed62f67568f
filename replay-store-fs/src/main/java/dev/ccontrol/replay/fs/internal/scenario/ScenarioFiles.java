package dev.ccontrol.replay.fs.internal.scenario;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.fs.internal.json.DocumentException;
import dev.ccontrol.replay.fs.internal.json.Json5Reader;
import dev.ccontrol.replay.fs.internal.json.JsonField;
import dev.ccontrol.replay.fs.internal.json.JsonValue;
import dev.ccontrol.replay.fs.internal.json.YamlReader;
import dev.ccontrol.replay.fs.internal.writer.JsonWriter;
import dev.ccontrol.replay.fs.internal.writer.ResultJson;
import dev.ccontrol.replay.fs.internal.writer.ScenarioText;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.Scenario;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.spi.ScenarioFormat;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Reads scenarios and policies from the disk, and writes scenarios. */
public final class ScenarioFiles implements ScenarioFormat {
  /** How deep a scenario, a policy or a request to the driver may nest. */
  static final int MAX_DEPTH = 32;

  private static final int MAX_MEBIBYTES = 8;

  /** Creates the reader; it keeps no state. */
  public ScenarioFiles() {}

  @Override
  public Scenario readScenario(Path file, Review review) {
    return reading(
        () -> new ScenarioReader(file, new FieldChecks(review)).scenario(document(file)));
  }

  @Override
  public void writeScenario(Scenario scenario, Path file, boolean replace) {
    String text = isYaml(file) ? ScenarioText.yaml(scenario) : ScenarioText.json(scenario);
    Path staged = file.resolveSibling(".ccontrol-" + UUID.randomUUID());
    try {
      Files.createDirectories(staged.toAbsolutePath().getParent());
      try {
        Files.write(staged, text.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
        Files.move(
            staged,
            file,
            replace ? new CopyOption[] {StandardCopyOption.ATOMIC_MOVE} : new CopyOption[0]);
      } catch (FileAlreadyExistsException e) {
        throw new ReplayException(
            ErrorCode.E_IO, "cannot write " + file + ": it exists already", e);
      } finally {
        Files.deleteIfExists(staged);
      }
    } catch (IOException e) {
      throw FileErrors.cannot("write " + file, e);
    }
  }

  @Override
  public boolean mayBeScenario(Path file) {
    try {
      JsonField root = document(file);
      return !root.is(JsonValue.Kind.LIST)
          && (!root.is(JsonValue.Kind.OBJECT)
              || root.members().stream()
                  .anyMatch(
                      member ->
                          Set.of("run", "steps", "scenario_version").contains(member.name())));
    } catch (DocumentException | ReplayException e) {
      return file.toFile().length() <= MAX_MEBIBYTES << 20; // A larger one is data.
    }
  }

  @Override
  public void requireWritable(Path file, boolean replace) {
    Path folder = file.toAbsolutePath().getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    if (Files.isDirectory(file)) {
      throw new ReplayException(ErrorCode.E_IO, "cannot write " + file + ": it is a folder");
    } else if (!replace && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot write " + file + ": it exists already; choose another name, or pass --overwrite");
    } else if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new ReplayException(
          ErrorCode.E_IO, "cannot write " + file + ": no file can be made in " + folder);
    }
  }

  @Override
  public Policy readPolicy(Path file, Review review) {
    return reading(() -> PolicyReader.policy(document(file), new FieldChecks(review)));
  }

  @Override
  public long snapshotBytes(Observation observation) {
    return JsonWriter.compact(ResultJson.snapshot(observation)).getBytes(UTF_8).length;
  }

  /** Runs a reader, and reports a malformed document as {@code E_PROTOCOL}. */
  static <T> T reading(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (DocumentException e) {
      throw e.as(ErrorCode.E_PROTOCOL);
    }
  }

  static JsonField document(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes((MAX_MEBIBYTES << 20) + 1);
    } catch (IOException e) {
      throw FileErrors.cannot("read " + file, e);
    }
    if (bytes.length > MAX_MEBIBYTES << 20) {
      throw new ReplayException(
          ErrorCode.E_PROTOCOL,
          file + " is larger than " + MAX_MEBIBYTES + " MiB, the limit for a scenario or policy");
    }

    try {
      return JsonField.root(
          isYaml(file)
              ? YamlReader.read(file.toString(), bytes, MAX_DEPTH)
              : Json5Reader.readJson(file.toString(), utf8(bytes), 1, MAX_DEPTH));
    } catch (OutOfMemoryError e) {
      throw new ReplayException(ErrorCode.E_PROTOCOL, file + ": " + FileErrors.NO_MEMORY);
    }
  }

  private static boolean isYaml(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(".yaml") || name.endsWith(".yml");
  }

  /** Converts from UTF-16, which Windows PowerShell writes, if there is a byte order mark. */
  private static Bytes utf8(byte[] bytes) {
    boolean utf16 = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe;
    return utf16 ? Bytes.utf8(new String(bytes, UTF_16)) : Bytes.of(bytes);
  }
}
