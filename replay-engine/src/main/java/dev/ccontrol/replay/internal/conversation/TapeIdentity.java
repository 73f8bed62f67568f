package dev.ccontrol.replay.internal.conversation;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * What makes two tapes recordings of the same thing: launch, kind, tag, scope, call and all inputs.
 * How the input was cut into exchanges, and when anything arrived, plays no part.
 *
 * @param launch the launch, kind, tag, scope and call
 * @param inputs every input in order, one char to a byte
 */
public record TapeIdentity(String launch, String inputs) {
  /**
   * A separator for the parts that are not input bytes. It is above 0xff, so no byte can be taken
   * for it.
   */
  private static final char MARK = '\u0100';

  public static TapeIdentity of(Tape tape) {
    boolean terminal = tape.meta().kind() != TapeKind.PIPES;
    var inputs = new StringBuilder();
    for (Exchange exchange : tape.exchanges()) {
      Input input = exchange.input();
      if (input == null) {
        continue;
      }
      if (exchange.pre().stateHash() != null) {
        inputs.append(MARK).append(exchange.pre().stateHash()).append(MARK);
      }
      Bytes bytes = Keystrokes.of(input, terminal);
      inputs.append(bytes != null ? bytes.latin1() : MARK + name(input) + MARK);
    }
    return new TapeIdentity(launchOf(tape.meta()) + MARK + tape.meta().call(), inputs.toString());
  }

  private static String name(Input input) {
    if (input instanceof Input.Resize resize) {
      return resize.size().rows() + "x" + resize.size().cols();
    }
    return input instanceof Input.Kill kill ? kill.signal().name() : "eof";
  }

  /** Returns a key that is equal for identical launches, whichever call of its scope each was. */
  public static String launchOf(TapeMeta meta) {
    var key = new StringBuilder(meta.programName());
    for (String arg : meta.args()) {
      key.append('\0').append(arg);
    }
    key.append(MARK).append(meta.env() == null);
    if (meta.env() != null) {
      for (var variable : meta.env().entrySet()) {
        key.append('\0').append(variable.getKey()).append('=').append(variable.getValue());
      }
    }
    for (Object part :
        Arrays.asList(meta.cwd(), meta.kind(), meta.mergeStderr(), meta.tag(), meta.scope())) {
      key.append(MARK).append(part == null ? "" : "=" + part);
    }
    // A scope tells its calls apart by their order, so a tape there keeps its name when a file
    // changes.
    if (meta.scope() == null && meta.reads() != null) {
      meta.reads()
          .forEach(
              (path, digest) -> key.append(MARK).append(path).append('=').append(digest.value()));
    }
    return key.toString();
  }

  /** Returns whether this has the other's launch, and its inputs followed by none or more. */
  public boolean startsWith(TapeIdentity other) {
    return launch.equals(other.launch) && inputs.startsWith(other.inputs);
  }

  /**
   * Returns whether the launch or an input has a credential's placeholder, which any value matches.
   */
  public boolean holdsCredential() {
    return Placeholder.findAll(launch + inputs).stream()
        .anyMatch(found -> found.secretNumber() > 0 && found.check() == null);
  }

  /** Returns hex digits for a file name; equal on every machine. */
  public String digest() {
    return HexFormat.of().formatHex(Bytes.utf8(launch + MARK + inputs).sha256());
  }

  /** Returns the identity as if each doubtful value were a credential. */
  public TapeIdentity withoutChecks() {
    return new TapeIdentity(withoutChecks(launch), withoutChecks(inputs));
  }

  public static String withoutChecks(String text) {
    return text.replaceAll("(\\{\\{secret:\\d+):\\w+}}", "$1}}");
  }

  /** Returns a text in which one temporary name cannot be told from another. */
  public static String withoutTemporaryNumbers(String text) {
    return text.replaceAll("\\{\\{tmp:\\d+", "{{tmp");
  }
}
