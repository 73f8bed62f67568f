package dev.ccontrol.replay.internal.record;

import dev.ccontrol.replay.decorate.TapeDecorator;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.files.TapePaths;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.redact.Lookalikes;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Makes a recording fit to be stored: decorated, then free of secrets and of this machine's
 * folders.
 */
public final class TapeFinisher {
  /** Output this long gets its size noted, for whoever reviews the tape. */
  private static final int NOTABLE_BYTES = 4096;

  private TapeFinisher() {}

  /**
   * Applies the decorators. In a scope it also learns the tape's secrets, which the other calls'
   * tapes may hold.
   */
  public static Tape decorateAndLearnSecrets(Call call, Tape recording) {
    call.context().follow(recording, null);
    Tape tape =
        call.settings().inputDecorators().isEmpty() ? recording : decorateInputs(call, recording);
    for (TapeDecorator decorator : call.settings().tapeDecorators()) {
      Tape before = tape;
      tape = call.ask(decorator, () -> decorator.decorate(before, call.context()));
      call.debug("decorator", () -> decorator.name() + " saw the recording");
    }
    tape = Lookalikes.escape(tape);
    Secrets secrets = call.secrets();
    if (secrets != null && call.scope() != null) {
      secrets.learn(tape);
    }
    return tape;
  }

  private static Tape decorateInputs(Call call, Tape tape) {
    Secrets secrets = call.secrets();
    if (secrets != null) {
      // A decorator may change a password, which the output then still holds as it was typed.
      secrets.learnTyped(tape);
    }
    var exchanges = new ArrayList<Exchange>();
    for (Exchange exchange : tape.exchanges()) {
      call.context()
          .moveTo(
              exchanges.size(),
              () -> Objects.toString(exchange.pre().prompt(), ""),
              exchange.input());
      exchanges.add(
          exchange.input() instanceof Input.Line line
              ? exchange.withInput(new Input.Line(call.decorateInput(line.text()), line.echo()))
              : exchange);
    }
    return tape.withExchanges(exchanges);
  }

  /** Masks the secrets that are known by now, and replaces folders with placeholders. */
  public static Tape prepareForStorage(Call call, Tape decorated) {
    Secrets secrets = call.secrets();
    Tape tape =
        call.folders()
            .abstracted(secrets == null ? decorated : secrets.mask(decorated, call.environment()));
    var exchanges = new ArrayList<Exchange>(tape.exchanges().size());
    for (Exchange exchange : withMaskedPrompts(tape).exchanges()) {
      long bytes = 0;
      for (Chunk chunk : exchange.output()) {
        bytes += chunk.data().length();
      }
      exchanges.add(
          bytes < NOTABLE_BYTES ? exchange : exchange.withAnnotation("outputBytes", bytes));
    }
    // The descriptions of temporary names are made after the tape has been masked.
    tape =
        tape.withMeta(
            tape.meta().toBuilder()
                .temporary(
                    tape.meta().temporary().stream()
                        .map(name -> name.withPaths(call::mask))
                        .toList())
                .build());
    return TapePaths.relativized(tape.withExchanges(exchanges));
  }

  /** Returns a call's arguments as its tape would hold them. */
  public static List<String> storedArgs(Call call) {
    Tape launchOnly = Tape.of(call.meta(), List.of(Exchange.of(null)));
    return prepareForStorage(call, decorateAndLearnSecrets(call, launchOnly)).meta().args();
  }

  /**
   * Takes each prompt anew from the masked output. A prompt that ended in the middle of a secret
   * would keep half of it.
   */
  public static Tape withMaskedPrompts(Tape masked) {
    return masked.meta().redacted().isEmpty() ? masked : LastLine.promptsFromOutput(masked);
  }
}
