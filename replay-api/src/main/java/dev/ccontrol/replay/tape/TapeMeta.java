package dev.ccontrol.replay.tape;

import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.mode.Latency;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A tape's launch and its own settings. Make one with {@link #builder} or {@link #toBuilder}.
 *
 * @param createdAt when it was recorded, as written in the tape
 * @param program the program; only its file name is matched
 * @param args the arguments
 * @param env the variables that are matched, or null if the tape does not say and any will do
 * @param cwd the working folder, or null if the tape does not say and any will do
 * @param reads the files that are matched, by path, or null if the tape does not say and any will
 *     do
 * @param kind what the program was connected to
 * @param pty the terminal's size at the start, if it is known
 * @param mergeStderr on pipes, whether stderr shared stdout's pipe
 * @param tag a label that a session can ask for
 * @param scope the run or test that the tape belongs to
 * @param call which of the scope's identical launches this was, from 1; 0 outside a scope
 * @param step its place among all the calls of its scope, in the order of ending and from 1; 0
 *     outside a scope
 * @param after the steps of the calls that must have ended before this one begins; empty before
 *     format 2
 * @param parallel whether those launches overlapped, so that their order is not kept
 * @param latency the tape's own latency, which wins unless it is none
 * @param errorRate the tape's own percentage of injected faults, which wins unless it is 0
 * @param seed the tape's own seed for latency and faults
 * @param redacted the secrets that were masked
 * @param temporary what to show for the temporary names that the caller may not have given
 * @param fields users' own fields
 */
public record TapeMeta(
    @Nullable String createdAt,
    String program,
    List<String> args,
    @Nullable Map<String, String> env,
    @Nullable String cwd,
    @Nullable Map<String, FileState.Digest> reads,
    TapeKind kind,
    @Nullable TerminalSize pty,
    boolean mergeStderr,
    @Nullable String tag,
    @Nullable String scope,
    int call,
    int step,
    List<Integer> after,
    boolean parallel,
    Latency latency,
    double errorRate,
    @Nullable Long seed,
    List<MaskedSecret> redacted,
    List<TemporaryName> temporary,
    Map<String, @Nullable Object> fields) {

  /** Copies the collections. */
  public TapeMeta {
    args = List.copyOf(args);
    after = List.copyOf(after);
    env = env == null ? null : Collections.unmodifiableMap(new TreeMap<>(env));
    reads = reads == null ? null : Collections.unmodifiableMap(new TreeMap<>(reads));
    redacted = List.copyOf(redacted);
    temporary = List.copyOf(temporary);
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
  }

  /** Starts with only a program: no arguments, and any environment, folder and kind. */
  public static Builder builder(String program) {
    return new Builder(program);
  }

  /** Returns the program's file name. */
  public String programName() {
    return program.substring(program.lastIndexOf('/') + 1);
  }

  /** Starts with these values. */
  public Builder toBuilder() {
    return new Builder(program)
        .createdAt(createdAt)
        .args(args)
        .env(env)
        .cwd(cwd)
        .reads(reads)
        .kind(kind)
        .pty(pty)
        .mergeStderr(mergeStderr)
        .tag(tag)
        .scope(scope)
        .call(call)
        .step(step)
        .after(after)
        .parallel(parallel)
        .latency(latency)
        .errorRate(errorRate)
        .seed(seed)
        .redacted(redacted)
        .temporary(temporary)
        .fields(fields);
  }

  /** Collects the values of a {@link TapeMeta}; each method sets the component of its name. */
  public static final class Builder {
    private @Nullable String createdAt;
    private String program;
    private List<String> args = List.of();
    private @Nullable Map<String, String> env;
    private @Nullable String cwd;
    private @Nullable Map<String, FileState.Digest> reads;
    private TapeKind kind = TapeKind.ANY;
    private @Nullable TerminalSize pty;
    private boolean mergeStderr;
    private @Nullable String tag;
    private @Nullable String scope;
    private int call;
    private int step;
    private List<Integer> after = List.of();
    private boolean parallel;
    private Latency latency = Latency.NONE;
    private double errorRate;
    private @Nullable Long seed;
    private List<MaskedSecret> redacted = List.of();
    private List<TemporaryName> temporary = List.of();
    private Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    private Builder(String program) {
      this.program = program;
    }

    public Builder createdAt(@Nullable String createdAt) {
      this.createdAt = createdAt;
      return this;
    }

    public Builder program(String program) {
      this.program = program;
      return this;
    }

    public Builder args(List<String> args) {
      this.args = args;
      return this;
    }

    public Builder env(@Nullable Map<String, String> env) {
      this.env = env;
      return this;
    }

    public Builder cwd(@Nullable String cwd) {
      this.cwd = cwd;
      return this;
    }

    public Builder reads(@Nullable Map<String, FileState.Digest> reads) {
      this.reads = reads;
      return this;
    }

    public Builder kind(TapeKind kind) {
      this.kind = kind;
      return this;
    }

    /** Sets the size; one that is not null also makes the kind {@link TapeKind#PTY}. */
    public Builder pty(@Nullable TerminalSize pty) {
      this.pty = pty;
      return pty == null ? this : kind(TapeKind.PTY);
    }

    public Builder mergeStderr(boolean mergeStderr) {
      this.mergeStderr = mergeStderr;
      return this;
    }

    public Builder tag(@Nullable String tag) {
      this.tag = tag;
      return this;
    }

    public Builder scope(@Nullable String scope) {
      this.scope = scope;
      return this;
    }

    public Builder call(int call) {
      this.call = call;
      return this;
    }

    public Builder step(int step) {
      this.step = step;
      return this;
    }

    public Builder after(List<Integer> after) {
      this.after = after;
      return this;
    }

    public Builder parallel(boolean parallel) {
      this.parallel = parallel;
      return this;
    }

    public Builder latency(Latency latency) {
      this.latency = latency;
      return this;
    }

    public Builder errorRate(double errorRate) {
      this.errorRate = errorRate;
      return this;
    }

    public Builder seed(@Nullable Long seed) {
      this.seed = seed;
      return this;
    }

    public Builder redacted(List<MaskedSecret> redacted) {
      this.redacted = redacted;
      return this;
    }

    public Builder temporary(List<TemporaryName> temporary) {
      this.temporary = temporary;
      return this;
    }

    public Builder fields(Map<String, @Nullable Object> fields) {
      this.fields = new LinkedHashMap<>(fields);
      return this;
    }

    /** Adds one of the user's own fields. */
    public Builder field(String name, @Nullable Object value) {
      fields.put(name, value);
      return this;
    }

    /** Returns the metadata. */
    public TapeMeta build() {
      return new TapeMeta(
          createdAt,
          program,
          args,
          env,
          cwd,
          reads,
          kind,
          pty,
          mergeStderr,
          tag,
          scope,
          call,
          step,
          after,
          parallel,
          latency,
          errorRate,
          seed,
          redacted,
          temporary,
          fields);
    }
  }
}
