package dev.ccontrol.replay.internal.redact;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.echo.EchoAligner;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the edits in a tape's input, and joins exchanges so that each edit lies within one. */
final class InputRewriter {
  /** An exchange and the edits to make in its input. */
  record Turn(Exchange exchange, List<Edit> edits) {}

  private final EditFinder finder;
  private final Bytes lineEnd;
  private final List<Turn> turns = new ArrayList<>();

  private InputRewriter(EditFinder finder, TapeKind kind) {
    this.finder = finder;
    this.lineEnd = Bytes.utf8(kind == TapeKind.PIPES ? "\n" : "\r");
  }

  /**
   * Returns a tape's exchanges with their edits. Raw inputs up to and including the next line are
   * searched together.
   */
  static List<Turn> of(Tape tape, EditFinder finder) {
    var runs = new InputRewriter(finder, tape.meta().kind());
    List<Exchange> exchanges = tape.exchanges();
    int start = 0;
    for (int i = 0; i < exchanges.size(); i++) {
      Input input = exchanges.get(i).input();
      if (i == exchanges.size() - 1
          || !(input instanceof Input.Raw || input instanceof Input.Resize)) {
        runs.add(new ArrayList<>(exchanges.subList(start, i + 1)), start);
        start = i + 1;
      }
    }
    return runs.turns;
  }

  /** Returns the bytes of raw input or of a line without its end; none for other inputs. */
  static Bytes keys(Exchange exchange) {
    Input input = exchange.input();
    if (input instanceof Input.Line line) {
      return Bytes.utf8(line.text());
    }
    return input instanceof Input.Raw raw ? raw.data() : Bytes.EMPTY;
  }

  /** Returns all that was sent in some exchanges, with the ends of lines and without Ctrl-D. */
  static Bytes sent(List<Exchange> exchanges, boolean terminal) {
    return Bytes.join(
        exchanges.stream()
            .filter(InputRewriter::hasKeys)
            .map(each -> requireNonNull(Keystrokes.of(requireNonNull(each.input()), terminal)))
            .filter(keys -> !(terminal && keys.equals(Keystrokes.CTRL_D)))
            .toList());
  }

  private static boolean hasKeys(Exchange exchange) {
    return exchange.input() instanceof Input.Raw || exchange.input() instanceof Input.Line;
  }

  private void add(List<Exchange> run, int firstIndex) {
    var stream = new ByteStream(run.stream().map(InputRewriter::keys).toList());
    List<Edit> edits = finder.inputEdits(stream, firstIndex);
    int next = 0;
    for (int first = 0; first < run.size(); ) {
      int last = first;
      var own = new ArrayList<Edit>();
      while (next < edits.size() && edits.get(next).start() < stream.startOf(last + 1)) {
        Edit edit = edits.get(next++);
        int from = stream.partAt(edit.start());
        int lastKey = stream.partAt(edit.end() - 1);
        last = finder.needsDelimiter() ? delimiterOf(edit, run, stream) : lastKey;
        if (lastKey > from) {
          finder.beforeJoining(
              run.subList(from, last + 1), lastKey - from, stream.slice(edit.start(), edit.end()));
        }
        own.add(edit.shifted(-stream.startOf(first)));
      }
      turns.add(
          new Turn(first == last ? run.get(first) : joined(run.subList(first, last + 1)), own));
      first = last + 1;
    }
  }

  /** Returns the exchange that holds the key after an edit, or else the edit's last key. */
  private static int delimiterOf(Edit edit, List<Exchange> run, ByteStream stream) {
    if (edit.end() < stream.length()) {
      return stream.partAt(edit.end());
    }
    return hasKeys(run.get(run.size() - 1)) ? run.size() - 1 : stream.partAt(edit.end() - 1);
  }

  /** Joins exchanges. A change of size among them moves ahead of the keys. */
  private Exchange joined(List<Exchange> group) {
    Exchange last = group.get(group.size() - 1);
    Input lastInput = requireNonNull(last.input());
    boolean playerEchoes = !lastInput.echoed().isEmpty();
    for (Exchange exchange : group.subList(0, group.size() - 1)) {
      playerEchoes &=
          exchange.output().isEmpty()
              && requireNonNull(exchange.input()).echoed().equals(keys(exchange));
    }
    var output = new ArrayList<Chunk>();
    var annotations = new LinkedHashMap<String, @Nullable Object>();
    long duration = 0;
    for (Exchange exchange : group) {
      if (!hasKeys(exchange)) {
        turns.add(new Turn(Exchange.of(exchange.input()), List.of()));
      }
      output.addAll(
          playerEchoes ? exchange.output() : EchoAligner.withEchoInOutput(exchange).output());
      annotations.putAll(exchange.annotations());
      duration += exchange.durationMillis();
    }
    Bytes keys = Bytes.join(group.stream().map(InputRewriter::keys).toList());
    Input input;
    if (!(lastInput instanceof Input.Line line)) {
      input = new Input.Raw(keys, playerEchoes ? Echo.FULL : Echo.NONE);
    } else if (keys.isUtf8() && keys.text().chars().noneMatch(Character::isISOControl)) {
      input =
          new Input.Line(
              keys.text(), playerEchoes || line.echo() == Echo.NONE ? line.echo() : Echo.IN_OUTPUT);
    } else {
      input = new Input.Raw(keys.concat(lineEnd), Echo.NONE);
      if (playerEchoes) {
        output.add(
            0,
            Chunk.of("").withData(keys.concat(Bytes.utf8(line.echo() == Echo.FULL ? "\r\n" : ""))));
      }
    }
    return new Exchange(
        group.get(0).pre(),
        input,
        output,
        FileChanges.of(group),
        last.exit(),
        last.cut(),
        duration,
        annotations);
  }
}
