package dev.ccontrol.replay.internal.redact;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies the edits of an {@link EditFinder} to a tape's arguments, variables, prompts, state
 * hashes, input, output and files. Input and output are searched as whole streams, and bytes
 * without edits are not copied.
 */
final class TapeRewriter {
  /** Stands between the output before a line of input and the output after it. */
  private static final Bytes LINE_BREAK = Bytes.utf8("\n");

  private final EditFinder finder;
  private final Map<Channel, EditApplier> outputs = new EnumMap<>(Channel.class);

  private TapeRewriter(EditFinder finder) {
    this.finder = finder;
  }

  static Tape rewrite(Tape tape, EditFinder finder) {
    TapeMeta.Builder meta = tape.meta().toBuilder();
    var args = new ArrayList<String>();
    var line = new StringBuilder(tape.meta().programName());
    for (String arg : tape.meta().args()) {
      args.add(finder.edit(line.append(' '), arg));
      line.append(Secrets.quoted(arg));
    }
    meta.args(args);
    if (tape.meta().env() != null) {
      var env = new TreeMap<>(tape.meta().env());
      env.replaceAll((name, value) -> finder.edit(name + "=", value));
      meta.env(env);
    }
    meta.temporary(
        tape.meta().temporary().stream().map(name -> name.withPaths(finder::edit)).toList());
    List<Exchange> exchanges = new TapeRewriter(finder).exchanges(InputRewriter.of(tape, finder));
    return FileRewriter.rewrite(tape.withMeta(meta.build()).withExchanges(exchanges), finder);
  }

  private List<Exchange> exchanges(List<InputRewriter.Turn> turns) {
    for (Channel channel : Channel.values()) {
      var parts = new ArrayList<Bytes>();
      for (InputRewriter.Turn turn : turns) {
        parts.add(turn.exchange().input() instanceof Input.Line ? LINE_BREAK : Bytes.EMPTY);
        for (Chunk chunk : turn.exchange().output()) {
          if (chunk.channel() == channel) {
            parts.add(chunk.data());
          }
        }
      }
      var stream = new ByteStream(parts);
      outputs.put(channel, new EditApplier(stream, finder.edits(stream, EditFinder.Place.OUTPUT)));
    }
    var exchanges = new ArrayList<Exchange>(turns.size());
    for (InputRewriter.Turn turn : turns) {
      Exchange exchange = turn.exchange();
      exchanges.add(
          finder.edited(
              exchange
                  .withPre(pre(exchange.pre()))
                  .withInput(input(turn))
                  .withOutput(output(exchange.output()))));
    }
    return exchanges;
  }

  private Precondition pre(Precondition pre) {
    // A prompt that ends in the middle of a secret is dropped: no search would find that half.
    boolean halved = outputs.values().stream().anyMatch(EditApplier::midEdit);
    String prompt = halved || pre.prompt() == null ? null : finder.edit(pre.prompt());
    return new Precondition(
        prompt, pre.promptRegex(), pre.stateHash() == null ? null : finder.edit(pre.stateHash()));
  }

  private static @Nullable Input input(InputRewriter.Turn turn) {
    Input input = turn.exchange().input();
    if (turn.edits().isEmpty()) {
      return input;
    }
    Bytes keys = EditApplier.apply(InputRewriter.keys(turn.exchange()), turn.edits());
    return input instanceof Input.Line line
        ? new Input.Line(keys.text(), line.echo())
        : new Input.Raw(keys, ((Input.Raw) requireNonNull(input)).echo());
  }

  /** Edits stdout before stderr, whose order among each other can differ from run to run. */
  private List<Chunk> output(List<Chunk> chunks) {
    var edited = new ArrayList<List<Bytes>>(Collections.nCopies(chunks.size(), List.of()));
    outputs.forEach(
        (channel, applier) -> {
          applier.next();
          for (int i = 0; i < chunks.size(); i++) {
            if (chunks.get(i).channel() == channel) {
              edited.set(i, applier.next());
            }
          }
        });
    var output = new ArrayList<Chunk>(chunks.size());
    long delay = 0;
    for (int i = 0; i < chunks.size(); i++) {
      delay += chunks.get(i).delayMillis();
      for (Bytes data : edited.get(i)) {
        output.add(new Chunk(delay, chunks.get(i).channel(), data));
        delay = 0;
      }
    }
    return output;
  }
}
