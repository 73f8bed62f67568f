package dev.ccontrol.replay.internal.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What makes two tapes recordings of the same thing: launch, kind, tag, scope, call and all inputs.
 * How the input was cut into exchanges, and when anything arrived, plays no part.
 */
public final class TapeIdentity {
  /**
   * A separator for the parts that are not input bytes. It is above 0xff, so no byte can be taken
   * for it.
   */
  private static final char MARK = '\u0100';

  /** A run of input bytes, or the UTF-8 of a marked state hash or of another kind of input. */
  private record Part(Bytes data, boolean marked) {
    static Part marked(String text) {
      return new Part(Bytes.utf8(MARK + text + MARK), true);
    }

    String text() {
      return marked ? data.text() : data.latin1();
    }
  }

  private final String launch;

  /** The parts share the tape's memory and are never joined, since an input may be very large. */
  private final List<Part> inputs;

  private TapeIdentity(String launch, List<Part> inputs) {
    this.launch = launch;
    this.inputs = inputs;
  }

  public static TapeIdentity of(Tape tape) {
    boolean terminal = tape.meta().kind() != TapeKind.PIPES;
    var inputs = new ArrayList<Part>();
    for (Exchange exchange : tape.exchanges()) {
      Input input = exchange.input();
      if (input == null) {
        continue;
      }
      if (exchange.pre().stateHash() != null) {
        inputs.add(Part.marked(exchange.pre().stateHash()));
      }
      Bytes bytes = Keystrokes.of(input, terminal);
      inputs.add(bytes != null ? new Part(bytes, false) : Part.marked(name(input)));
    }
    return new TapeIdentity(launchOf(tape.meta()) + MARK + tape.meta().call(), inputs);
  }

  /** Returns a key for the launch, kind, tag, scope and call. */
  public String launch() {
    return launch;
  }

  /** Returns an identity in which the terminal's size counts too. */
  public TapeIdentity withSize(TerminalSize size) {
    return new TapeIdentity(launch + size, inputs);
  }

  /** Returns whether any input holds this byte. */
  public boolean hasKey(int key) {
    return inputs.stream().anyMatch(part -> !part.marked && part.data.indexOf(key, 0) >= 0);
  }

  /** Returns the placeholders in the launch and the inputs, in order. */
  public List<Placeholder> placeholders() {
    var found = new ArrayList<>(Placeholder.findAll(launch));
    inputs.forEach(part -> found.addAll(Placeholder.findAll(part.text())));
    return found;
  }

  private static String name(Input input) {
    if (input instanceof Input.Resize resize) {
      return resize.size().rows() + "x" + resize.size().cols();
    }
    return input instanceof Input.Kill kill ? kill.signal().name() : "eof";
  }

  /** Returns whether both have a tag, and not the same one. */
  public static boolean haveRivalTags(TapeMeta one, TapeMeta other) {
    String tag = one.tag();
    return tag != null && other.tag() != null && !tag.equals(other.tag());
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
    if (!launch.equals(other.launch)) {
      return false;
    }
    Iterator<Part> mine = inputs.iterator();
    Part left = new Part(Bytes.EMPTY, false);
    for (Part part : other.inputs) {
      for (Bytes wanted = part.data; !wanted.isEmpty(); ) {
        while (left.data.isEmpty() && mine.hasNext()) {
          left = mine.next();
        }
        int same = left.marked == part.marked ? left.data.commonPrefix(wanted) : 0;
        if (same == 0) {
          return false;
        }
        left = new Part(left.data.slice(same, left.data.length()), left.marked);
        wanted = wanted.slice(same, wanted.length());
      }
    }
    return true;
  }

  private long length() {
    return inputs.stream().mapToLong(part -> part.data.length()).sum();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TapeIdentity that && startsWith(that) && length() == that.length();
  }

  @Override
  public int hashCode() {
    return 31 * launch.hashCode() + Long.hashCode(length());
  }

  /**
   * Returns whether the launch or an input has a credential's placeholder, which any value matches.
   */
  public boolean holdsCredential() {
    return placeholders().stream()
        .anyMatch(found -> found.secretNumber() > 0 && found.check() == null);
  }

  /** Returns hex digits for a file name; equal on every machine. */
  public String digest() {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update((launch + MARK).getBytes(UTF_8));
      inputs.forEach(part -> digest.update(part.text().getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Returns the identity as if each doubtful value were a credential. */
  public TapeIdentity withoutChecks() {
    return new TapeIdentity(
        withoutChecks(launch),
        inputs.stream()
            .map(part -> new Part(Bytes.ofLatin1(withoutChecks(part.data.latin1())), part.marked))
            .toList());
  }

  public static String withoutChecks(String text) {
    return text.replaceAll("(\\{\\{secret:\\d+):\\w+}}", "$1}}");
  }

  /** Returns a text in which one temporary name cannot be told from another. */
  public static String withoutTemporaryNumbers(String text) {
    return text.replaceAll("\\{\\{tmp:\\d+", "{{tmp");
  }
}
