package dev.ccontrol.replay.tape;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An input and all output until the next input or the end.
 *
 * @param pre what held before the input
 * @param input null in a tape's first exchange, which holds the start-up output
 * @param output what the program wrote, less the {@linkplain Input#echoed echo that the player
 *     makes}
 * @param files what the program did to files, one entry for each path; empty before format 2
 * @param exit how the program ended, if it did so here
 * @param cut whether the recording was stopped here while the program still ran
 * @param durationMillis the time from the input to the last output, the exit or the cut
 * @param annotations further facts. Replay obeys those that the recorder writes, such as {@code
 *     typedAhead}, and ignores all others
 */
public record Exchange(
    Precondition pre,
    @Nullable Input input,
    List<Chunk> output,
    List<FileChange> files,
    @Nullable ExitStatus exit,
    boolean cut,
    long durationMillis,
    Map<String, @Nullable Object> annotations) {

  /** The annotation, {@code true}, on input that was typed while the terminal hid it. */
  public static final String PASSWORD_PROMPT = "passwordPrompt";

  /** Copies the collections. */
  public Exchange {
    output = List.copyOf(output);
    files = List.copyOf(files);
    annotations =
        annotations.isEmpty()
            ? Map.of()
            : Collections.unmodifiableMap(new LinkedHashMap<>(annotations));
  }

  /** An exchange with only an input, or none for the start-up, and its output. */
  public static Exchange of(@Nullable Input input, Chunk... output) {
    return new Exchange(
        Precondition.NONE, input, List.of(output), List.of(), null, false, 0, Map.of());
  }

  /** Returns the output on one channel, joined. */
  public Bytes bytes(Channel channel) {
    var parts = new ArrayList<Bytes>(output.size());
    for (Chunk chunk : output) {
      if (chunk.channel() == channel) {
        parts.add(chunk.data());
      }
    }
    return Bytes.join(parts);
  }

  /** Returns a copy with another precondition. */
  public Exchange withPre(Precondition pre) {
    return new Exchange(pre, input, output, files, exit, cut, durationMillis, annotations);
  }

  /** Returns a copy with another input. */
  public Exchange withInput(@Nullable Input input) {
    return new Exchange(pre, input, output, files, exit, cut, durationMillis, annotations);
  }

  /** Returns a copy with other output. */
  public Exchange withOutput(List<Chunk> output) {
    return new Exchange(pre, input, output, files, exit, cut, durationMillis, annotations);
  }

  /** Returns a copy with other changes to files. */
  public Exchange withFiles(List<FileChange> files) {
    return new Exchange(pre, input, output, files, exit, cut, durationMillis, annotations);
  }

  /** Returns a copy that is not cut and ends with this status, or goes on if it is null. */
  public Exchange withExit(@Nullable ExitStatus exit) {
    return new Exchange(pre, input, output, files, exit, false, durationMillis, annotations);
  }

  /** Returns a copy that was cut this long after its input. */
  public Exchange cutAfter(long millis) {
    return new Exchange(pre, input, output, files, null, true, millis, annotations);
  }

  /** Returns a copy with another duration. */
  public Exchange withDuration(long millis) {
    return new Exchange(pre, input, output, files, exit, cut, millis, annotations);
  }

  /** Returns a copy with one more annotation. */
  public Exchange withAnnotation(String name, @Nullable Object value) {
    var more = new LinkedHashMap<String, @Nullable Object>(annotations);
    more.put(name, value);
    return new Exchange(pre, input, output, files, exit, cut, durationMillis, more);
  }
}
