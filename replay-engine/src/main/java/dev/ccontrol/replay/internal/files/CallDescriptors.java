package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.redact.FileSecrets;
import dev.ccontrol.replay.spi.CallerDescriptor;
import dev.ccontrol.replay.spi.CallerDescriptor.Extent;
import dev.ccontrol.replay.spi.CallerDescriptor.Reading;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Records, matches and replays what a program did with the descriptors that its caller gave it. A
 * tape treats descriptor N as the file {@code /dev/fd/N}: what was read is among its given files,
 * and what was written among its changes.
 */
final class CallDescriptors {
  private static final Pattern READ =
      Pattern.compile("/dev/fd/(\\d{1,9})(?: \\((?:(in place)|first (\\d{1,9}) bytes)\\))?");
  private static final String NOT_READABLE =
      "is not open for reading, and was read when the call was recorded";
  private static final String NOT_WRITABLE =
      "is not open for writing, and was written to when the call was recorded";

  private static final String SILENT =
      "gave nothing for %d s, before all that the recorded program read from it had come. A replay"
          + " reads it before it answers, so its writer cannot wait for an answer";

  private static final Duration LEAST_PATIENCE = Duration.ofSeconds(5);

  private final Call call;
  private final CallFiles files;

  CallDescriptors(Call call, CallFiles files) {
    this.call = call;
    this.files = files;
  }

  /** Returns whether a key of a tape's given files stands for a descriptor. */
  static boolean isRead(String key) {
    return READ.matcher(key).matches();
  }

  private static Path path(int number) {
    return Path.of("/dev/fd/" + number);
  }

  private Stream<CallerDescriptor> all() {
    return call.inheritance().stream()
        .flatMap(
            caller -> Stream.concat(caller.stdinFile().stream(), caller.descriptors().stream()));
  }

  private Optional<CallerDescriptor> find(int number) {
    return all().filter(descriptor -> descriptor.number() == number).findFirst();
  }

  private boolean isIgnored(int number) {
    return files.watched().boundaries().isIgnored(path(number));
  }

  /** Returns what the real program has written since this was last called. */
  List<FileChange> takeWritten() {
    var changes = new ArrayList<FileChange>();
    for (CallerDescriptor descriptor : all().filter(each -> !isIgnored(each.number())).toList()) {
      Bytes data = descriptor.takeWritten();
      if (!data.isEmpty()) {
        Bytes storable = files.digests().storable(data, isCredential(descriptor, data));
        changes.add(
            FileChange.creating(
                path(descriptor.number()).toString(), new FileState.Content(storable)));
      }
    }
    return changes;
  }

  /** Adds the digests of what the real program has read to its tape. */
  Tape withReads(Tape tape) {
    var reads = new HashMap<>(Objects.requireNonNullElse(tape.meta().reads(), Map.of()));
    for (CallerDescriptor descriptor : all().filter(each -> !isIgnored(each.number())).toList()) {
      descriptor
          .reading()
          // What a program took from its stdin is on the tape as input.
          .filter(reading -> descriptor.number() > 0 || reading.extent() == Extent.IN_PLACE)
          .ifPresent(
              reading -> {
                boolean credential = isCredential(descriptor, reading.data());
                reads.put(
                    path(descriptor.number()) + suffix(reading, credential),
                    files.digests().of(reading.data(), credential));
              });
    }
    return tape.withMeta(tape.meta().toBuilder().reads(reads).build());
  }

  /** Not even the length of a credential is stored. */
  private static String suffix(Reading reading, boolean credential) {
    return switch (reading.extent()) {
      case ALL -> "";
      case IN_PLACE -> " (in place)";
      case PART -> " (first " + (credential ? 0 : reading.data().length()) + " bytes)";
    };
  }

  /** Judges by the file's name and by the flag that names the descriptor, as for any file. */
  private boolean isCredential(CallerDescriptor descriptor, Bytes content) {
    Pattern naming = Pattern.compile("(?s)(?:(-.*)=)?(?:.*/fd/|fd:)?" + descriptor.number());
    String flag = "";
    String previous = "";
    for (String arg : call.launch().args()) {
      Matcher word = naming.matcher(arg);
      if (word.matches()) {
        flag = Objects.requireNonNullElse(word.group(1), previous.startsWith("-") ? previous : "");
      }
      previous = arg;
    }
    return FileSecrets.isCredentialFile(
        descriptor.fileName(),
        call.launch().programName() + " " + flag.replaceFirst("-fd$", "-file"),
        content);
  }

  /**
   * Compares a descriptor with what a tape's program read from it. It waits for that much input,
   * but not for ever: the caller may be waiting for an answer before it writes.
   *
   * @param differing gains the problem, if there is one
   * @return the bindings, with the secrets that the input holds
   */
  Bindings compare(
      Tape tape,
      String key,
      FileState.Digest recorded,
      Bindings bindings,
      Map<Path, String> differing) {
    Matcher read = parse(key);
    int number = Integer.parseInt(read.group(1));
    if (isIgnored(number)) {
      return bindings;
    }
    Optional<CallerDescriptor> descriptor = find(number);
    Duration patience = patience(tape);
    Optional<Bytes> content;
    try {
      content =
          descriptor.isEmpty() ? Optional.empty() : descriptor.get().peek(length(read), patience);
    } catch (TimeoutException e) {
      differing.put(path(number), SILENT.formatted(patience.toSeconds()));
      return bindings;
    }
    List<FileSecrets.Value> values =
        content
            .map(
                data ->
                    files
                        .digests()
                        .match(recorded, data, isCredential(descriptor.orElseThrow(), data)))
            .orElse(null);
    if (values == null) {
      differing.put(
          path(number),
          content.isPresent()
              ? FileMisses.CHANGED
              : number == 0 ? "is no file, as stdin was when the call was recorded" : NOT_READABLE);
      return bindings;
    }
    return FileDigests.bind(recorded, values, bindings);
  }

  /** The real program had all its input before it ended, so its running time bounds the wait. */
  private static Duration patience(Tape tape) {
    long millis = tape.exchanges().stream().mapToLong(Exchange::durationMillis).sum();
    return LEAST_PATIENCE.plus(Duration.ofMillis(millis).multipliedBy(2));
  }

  private static Matcher parse(String key) {
    Matcher read = READ.matcher(key);
    if (!read.matches()) {
      throw new IllegalArgumentException(key);
    }
    return read;
  }

  private static int length(Matcher read) {
    return read.group(3) == null ? Integer.MAX_VALUE : Integer.parseInt(read.group(3));
  }

  /** Moves each descriptor past what the tape's program took from it. */
  void consume(Tape tape) {
    for (String key :
        Objects.requireNonNullElse(tape.meta().reads(), Map.<String, FileState.Digest>of())
            .keySet()) {
      Matcher read = READ.matcher(key);
      if (read.matches() && read.group(2) == null && !isIgnored(Integer.parseInt(read.group(1)))) {
        find(Integer.parseInt(read.group(1))).ifPresent(each -> each.consume(length(read)));
      }
    }
  }

  /** Returns why some of the changes to descriptors cannot be made, by path. */
  SortedMap<Path, String> problems(List<FileChange> changes) {
    var problems = new TreeMap<Path, String>();
    for (FileChange change : changes) {
      int number = FileChanges.descriptorOf(change);
      if (number > 0
          && !isIgnored(number)
          && find(number).filter(CallerDescriptor::writable).isEmpty()) {
        problems.put(path(number), NOT_WRITABLE);
      }
    }
    return problems;
  }

  /** Makes those of a tape's changes that are writes to descriptors. */
  void write(List<FileChange> changes, Tape tape, Bindings bindings) {
    for (FileChange change : changes) {
      int number = FileChanges.descriptorOf(change);
      if (number > 0 && !isIgnored(number) && change.after() instanceof FileState.Content written) {
        Bytes data = written.data();
        if (written.isText()) {
          var templates = new Templates(tape, call);
          templates.shareAll(data, bindings);
          data = templates.expand(data, bindings);
        }
        find(number).orElseThrow().write(data);
      }
    }
  }
}
