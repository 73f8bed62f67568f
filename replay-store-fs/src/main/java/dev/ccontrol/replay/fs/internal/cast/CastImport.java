package dev.ccontrol.replay.fs.internal.cast;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Groups a cast's events into the exchanges of a tape. */
final class CastImport {
  private final List<Exchange> exchanges = new ArrayList<>();
  private final List<Chunk> output = new ArrayList<>();
  private final Map<String, List<Object>> notes = new LinkedHashMap<>();
  private @Nullable Input input;
  private @Nullable ExitStatus exit;
  private long inputAt;
  private long outputAt;
  private long activeUntil;

  private CastImport() {}

  static Tape toTape(Cast cast, List<String> command) {
    boolean interactive = cast.events().stream().anyMatch(CastImport::isInput);
    var grouping = new CastImport();
    for (Cast.Event event : cast.events()) {
      grouping.add(event, interactive);
    }
    grouping.endExchange(grouping.exit);
    return new Tape(0, meta(cast, command), Map.of(), grouping.exchanges, List.of());
  }

  private static boolean isInput(Cast.Event event) {
    return event.code().equals(Cast.INPUT) && !event.data().isEmpty();
  }

  /** Replaces unpaired surrogates, which JSON can hold but a command line cannot. */
  private static String wellFormed(String text) {
    return Bytes.utf8(text).text();
  }

  private static TapeMeta meta(Cast cast, List<String> given) {
    List<String> command =
        given.isEmpty()
            ? ShellCommand.split(wellFormed(Objects.requireNonNullElse(cast.command(), "")))
            : given;
    TapeMeta.Builder meta =
        TapeMeta.builder(command.get(0)).args(command.subList(1, command.size())).pty(cast.size());
    if (cast.timestamp() != null) {
      meta.createdAt(Instant.ofEpochSecond(cast.timestamp()).toString());
    }
    if (cast.title() != null) {
      meta.field(Cast.TITLE_FIELD, wellFormed(cast.title()));
    }
    return meta.build();
  }

  private void add(Cast.Event event, boolean interactive) {
    long now = event.millis();
    switch (event.code()) {
      case Cast.OUTPUT -> {
        if (!event.data().isEmpty()) {
          output.add(new Chunk(now - outputAt, Channel.STDOUT, Bytes.utf8(event.data())));
          outputAt = now;
          activeUntil = now;
        }
      }
      case Cast.INPUT -> {
        if (isInput(event)) {
          beginExchange(new Input.Raw(Bytes.utf8(event.data()), Echo.NONE), now);
        }
      }
      case Cast.RESIZE -> {
        if (interactive) {
          beginExchange(new Input.Resize(Cast.parseSize(event.data())), now);
        } else {
          note(Cast.RESIZES_ANNOTATION, event);
        }
      }
      case Cast.MARKER -> note(Cast.MARKERS_ANNOTATION, event);
      case Cast.EXIT -> {
        exit = ExitStatus.exited(Integer.parseInt(event.data()));
        activeUntil = now;
      }
      default -> {} // the format asks readers to pass over codes that they do not know
    }
  }

  private void note(String annotation, Cast.Event event) {
    var note = new TreeMap<String, Object>();
    note.put(Cast.NOTE_TIME, event.millis() - inputAt);
    note.put(Cast.NOTE_VALUE, event.data());
    notes.computeIfAbsent(annotation, name -> new ArrayList<>()).add(note);
  }

  private void beginExchange(Input next, long now) {
    endExchange(null);
    input = next;
    inputAt = now;
    outputAt = now;
    activeUntil = now;
  }

  private void endExchange(@Nullable ExitStatus status) {
    exchanges.add(
        new Exchange(
            Precondition.NONE,
            input,
            output,
            List.of(),
            status,
            false,
            activeUntil - inputAt,
            new LinkedHashMap<>(notes)));
    output.clear();
    notes.clear();
  }
}
