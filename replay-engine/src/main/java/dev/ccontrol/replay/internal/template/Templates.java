package dev.ccontrol.replay.internal.template;

import dev.ccontrol.replay.internal.call.Call;
import dev.ccontrol.replay.internal.mask.Folders;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Precondition;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one tape's placeholders for one session. */
public final class Templates {
  private static final String UNKNOWN_SECRET = "***";

  private final Tape tape;
  private final Folders folders;
  private final Map<String, String> environment;

  public Templates(Tape tape, Call call) {
    this.tape = tape;
    this.folders = call.folders();
    this.environment = call.environment();
  }

  private List<Placeholder> placeholders(String text) {
    return tape.formatVersion() == 0 ? List.of() : Placeholder.findAll(text);
  }

  /** Returns whether the text holds a secret that has no value yet. */
  public boolean hasWildcard(String text, Bindings bindings) {
    for (Placeholder placeholder : placeholders(text)) {
      if (placeholder.secretNumber() > 0
          && !bindings.values().containsKey(placeholder.secretNumber())) {
        return true;
      }
    }
    return false;
  }

  /** Fills in folders and the secrets whose values are known; other secrets become {@code ***}. */
  public String expand(String text, Bindings bindings) {
    return placeholders(text).isEmpty() ? text : expand(Bytes.utf8(text), bindings).text();
  }

  public Bytes expand(Bytes data, Bindings bindings) {
    if (data.indexOf('{', 0) < 0) {
      return data;
    }
    String text = data.latin1();
    var parts = new ArrayList<Bytes>();
    int done = 0;
    for (Placeholder placeholder : placeholders(text)) {
      parts.add(data.slice(done, placeholder.start()));
      parts.add(Bytes.utf8(value(placeholder, text, bindings)));
      done = placeholder.end();
    }
    parts.add(data.slice(done, data.length()));
    return Bytes.join(parts);
  }

  /** Returns an exchange with its output and prompt filled in. */
  public Exchange expand(Exchange exchange, Bindings bindings) {
    var output = new ArrayList<Chunk>(exchange.output().size());
    boolean changed = false;
    for (Chunk chunk : exchange.output()) {
      Bytes data = expand(chunk.data(), bindings);
      changed |= !data.equals(chunk.data());
      output.add(chunk.withData(data));
    }
    Precondition pre = exchange.pre();
    String prompt = pre.prompt() == null ? null : expand(pre.prompt(), bindings);
    return changed || !Objects.equals(prompt, pre.prompt())
        ? exchange
            .withOutput(output)
            .withPre(new Precondition(prompt, pre.promptRegex(), pre.stateHash()))
        : exchange;
  }

  /** Returns an exchange with its input filled in too. */
  public Exchange expandAll(Exchange exchange, Bindings bindings) {
    Exchange filled = expand(exchange, bindings);
    if (exchange.input() instanceof Input.Line line) {
      return filled.withInput(new Input.Line(expand(line.text(), bindings), line.echo()));
    }
    return exchange.input() instanceof Input.Raw raw
        ? filled.withInput(new Input.Raw(expand(raw.data(), bindings), raw.echo()))
        : filled;
  }

  private String value(Placeholder placeholder, String text, Bindings bindings) {
    if (placeholder.escaped()) {
      return "{{" + text.substring(placeholder.start() + "{{!".length(), placeholder.end());
    }
    int number = placeholder.secretNumber();
    if (number == 0) {
      return folders.valueOf(placeholder.name());
    }
    MaskedSecret secret = secret(number);
    String inherited =
        secret == null || secret.env() == null ? "" : environment.getOrDefault(secret.env(), "");
    return bindings.values().getOrDefault(number, inherited.isEmpty() ? UNKNOWN_SECRET : inherited);
  }

  private @Nullable MaskedSecret secret(int number) {
    for (MaskedSecret secret : tape.meta().redacted()) {
      if (secret.number() == number) {
        return secret;
      }
    }
    return null;
  }

  /**
   * Compares stored text with received text. A secret without a value takes one: any run of
   * characters, with white space only if it is the whole text or the recorded one had some.
   *
   * @return the bindings with any new values, or null if the texts differ
   */
  public @Nullable Bindings match(String stored, String received, Bindings bindings) {
    if (!hasWildcard(stored, bindings)) {
      return expand(stored, bindings).equals(received) ? bindings : null;
    }
    return wildcards(Bytes.utf8(stored), bindings).match(Bytes.utf8(received));
  }

  /** Prepares stored bytes that hold a secret without a value for being matched. */
  public Wildcards wildcards(Bytes stored, Bindings bindings) {
    String text = stored.latin1();
    int stripped = text.strip().length();
    var literals = new ArrayList<Bytes>();
    var gaps = new ArrayList<Wildcards.Gap>();
    int done = 0;
    for (Placeholder placeholder : placeholders(text)) {
      int number = placeholder.secretNumber();
      if (number > 0 && !bindings.values().containsKey(number)) {
        literals.add(expand(stored.slice(done, placeholder.start()), bindings));
        done = placeholder.end();
        MaskedSecret secret = secret(number);
        boolean whole = stripped == placeholder.end() - placeholder.start();
        gaps.add(
            new Wildcards.Gap(
                number,
                secret != null && secret.spaces() ? "" : whole ? "\r\n" : " \t\n\u000b\f\r"));
      }
    }
    literals.add(expand(stored.slice(done, stored.length()), bindings));
    return new Wildcards(literals, gaps, bindings);
  }

  /** Compares lists item by item, as {@link #match(String, String, Bindings)} does. */
  public @Nullable Bindings match(List<String> stored, List<String> received, Bindings bindings) {
    Bindings bound = stored.size() == received.size() ? bindings : null;
    for (int i = 0; bound != null && i < stored.size(); i++) {
      bound = match(stored.get(i), received.get(i), bound);
    }
    return bound;
  }
}
