package dev.ccontrol.replay.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.terminal.Terminal;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.Observation.Event;
import dev.ccontrol.replay.screen.TerminalEvent;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.TerminalText;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps all that has been seen of a program: its screen, its output and its end. */
final class Witness {
  private static final int MAX_EVENTS_OF_A_KIND = 100;

  private final Terminal terminal;
  private final boolean strictUtf8;
  private final CharsetDecoder decoder =
      UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
  private final StringBuilder output = new StringBuilder();
  private final List<Event> events = new ArrayList<>();
  private final Map<TerminalEvent.Kind, Integer> eventCounts =
      new EnumMap<>(TerminalEvent.Kind.class);
  private Bytes unfinishedCharacter = Bytes.EMPTY;
  private long bytes;
  private long bytesReported;
  private int charsReported;
  private boolean endReported;
  private @Nullable ExitStatus exit;
  private @Nullable ReplayException failure;

  Witness(TerminalSize size, Consumer<Bytes> replies, boolean strictUtf8) {
    this.strictUtf8 = strictUtf8;
    this.terminal = new Terminal(size, replies, this::note);
  }

  Terminal terminal() {
    return terminal;
  }

  long bytes() {
    return bytes;
  }

  @Nullable ExitStatus exit() {
    return exit;
  }

  /** Returns why the run cannot go on. */
  @Nullable ReplayException failure() {
    return failure;
  }

  /** Keeps the first reason, and returns it. */
  ReplayException fail(ReplayException reason) {
    if (failure == null) {
      failure = reason;
    }
    return failure;
  }

  void see(Timeline.Happening happening) {
    if (happening instanceof Timeline.Output written) {
      bytes += written.data().length();
      decode(written.data(), false);
      terminal.feed(written.data());
    } else if (happening instanceof Timeline.Exit end) {
      decode(Bytes.EMPTY, true);
      terminal.endOfOutput();
      exit = end.status();
    } else if (happening instanceof Timeline.Failure broken && failure == null) {
      failure = broken.cause();
    }
  }

  private void decode(Bytes data, boolean last) {
    Bytes all = unfinishedCharacter.concat(data);
    ByteBuffer in = all.asBuffer();
    CharBuffer text = CharBuffer.allocate(all.length());
    decoder.reset().decode(in, text, last);
    output.append(text.flip());
    unfinishedCharacter = all.slice(all.length() - in.remaining(), all.length());
  }

  private void note(TerminalEvent event) {
    if (strictUtf8 && event.kind() == TerminalEvent.Kind.REPLACEMENT_CHARACTER && failure == null) {
      failure =
          new ReplayException(
              ErrorCode.E_TERMINAL_PARSE,
              "the program wrote bytes that are not UTF-8 ("
                  + event.detail()
                  + "); without --strict-utf8 they are shown as U+FFFD");
    }
    if (eventCounts.merge(event.kind(), 1, Integer::sum) <= MAX_EVENTS_OF_A_KIND) {
      events.add(
          switch (event.kind()) {
            case TITLE ->
                new Event("title", "window title changed", Map.of("title", event.detail()));
            case BELL -> new Event("bell", "bell rang", Map.of());
            case UNSUPPORTED_SEQUENCE ->
                new Event(
                    "unsupported_sequence",
                    "control sequence skipped",
                    Map.of("sequence", event.detail()));
            case REPLACEMENT_CHARACTER ->
                new Event(
                    "replacement_character",
                    "invalid UTF-8 replaced",
                    Map.of("hex", event.detail()));
          });
    }
  }

  /** Returns all output as a person would read it. */
  String transcript() {
    return TerminalText.withoutEscapes(output.toString()).replace("\r\n", "\n");
  }

  /** Returns the screen and what has happened since the last call. */
  Observation observe(UUID runId, UUID sessionId, UUID snapshotId, long millis) {
    if (bytes > bytesReported) {
      events.add(
          0,
          new Event("pty_output", "terminal output read", Map.of("bytes", bytes - bytesReported)));
    }
    if (exit != null && !endReported) {
      events.add(new Event("pty_eof", "pty reached EOF", Map.of()));
      endReported = true;
    }
    var observation =
        new Observation(
            runId,
            sessionId,
            snapshotId,
            millis,
            terminal.screen(),
            output.substring(charsReported),
            events);
    bytesReported = bytes;
    charsReported = output.length();
    events.clear();
    eventCounts.clear();
    return observation;
  }
}
