package dev.ccontrol.replay.policy;

import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a program may do. A policy may contradict itself; it is judged when it is used.
 *
 * <pre>{@code
 * Policy.builder().allowExecutable(Path.of("/usr/bin/less")).allowRead(docs).workingDir(docs).build()
 * }</pre>
 *
 * @param version {@link #VERSION}; any other is refused
 * @param automatic whether a run also gets what {@link #DEFAULT} describes
 * @param disposable whether the run leaves no trace, as {@link #DISPOSABLE} describes; it implies
 *     {@code automatic}
 * @param isolation what enforces the policy
 * @param network whether the program may use the network
 * @param acknowledged the risks that the policy's author accepts
 * @param fs the files that the program may see and change
 * @param exec the programs that may be started
 * @param env the program's environment, which starts empty
 * @param budgets the limits of a run
 * @param artifacts where a run leaves its evidence
 * @param comparison how a run is compared with its baseline
 */
public record Policy(
    int version,
    boolean automatic,
    boolean disposable,
    Isolation isolation,
    boolean network,
    Set<Risk> acknowledged,
    Fs fs,
    Exec exec,
    Env env,
    Budgets budgets,
    Artifacts artifacts,
    Comparison comparison) {
  /** The version of the policy format. */
  public static final int VERSION = 4;

  /** In the sandbox, with no network, no files and no program allowed. */
  public static final Policy DENY_ALL =
      new Policy(
          VERSION,
          false,
          false,
          Isolation.SEATBELT,
          false,
          Set.of(),
          new Fs(List.of(), List.of(), null, false),
          new Exec(List.of(), false),
          new Env(List.of(), Map.of(), false),
          Budgets.DEFAULT,
          new Artifacts(false, null, false),
          Comparison.DEFAULT);

  /**
   * The policy of a run that names none. In the sandbox and with no network, it allows the run's
   * own program, which may be a name on the {@code PATH}, to read and write the working folder. The
   * program gets {@code PATH}, {@code TERM}, {@code LANG}, and an empty home and temporary folder
   * that are thrown away. Widen it through {@link #toBuilder}.
   */
  public static final Policy DEFAULT = builder().automatic(true).build();

  /**
   * The policy for input that nobody has read. It is {@link #DEFAULT}, except that the working
   * folder is read-only and the program runs in a scratch folder. That begins with copies of the
   * small files in the working folder and links to the rest, and is thrown away. The program is
   * killed if it takes more than 128 processes, 1,024 threads, 1 GiB of memory or 128 MiB of files.
   * It needs Linux.
   */
  public static final Policy DISPOSABLE = builder().disposable(true).build();

  /** Copies the acknowledgements. */
  public Policy {
    acknowledged = Set.copyOf(acknowledged);
    automatic = automatic || disposable;
  }

  /** Starts from {@link #DENY_ALL}. */
  public static Builder builder() {
    return DENY_ALL.toBuilder();
  }

  /** Starts from this policy. */
  public Builder toBuilder() {
    return new Builder(this);
  }

  /** Returns whether the program runs in this platform's sandbox. */
  public boolean sandboxed() {
    return isolation != Isolation.NONE;
  }

  /** Returns whether the risk is acknowledged. */
  public boolean accepts(Risk risk) {
    return acknowledged.contains(risk);
  }

  /** What enforces a policy. */
  public enum Isolation {
    /** This platform's sandbox, whichever that is. */
    SEATBELT,
    /** The same as {@link #SEATBELT}. */
    BUBBLEWRAP,
    /** Nothing: the launch is checked, and the program can then do all that its user can. */
    NONE
  }

  /** What has to be acknowledged as well as allowed. */
  public enum Risk {
    /** Running without a sandbox. */
    NO_SANDBOX,
    /** Reaching the network, which a program without a sandbox always can. */
    NETWORK,
    /** Writing files. */
    WRITE
  }

  /**
   * The files that a program may use. Each entry is absolute and covers all below it.
   *
   * @param allowedRead what it may read, beside the system's own files
   * @param allowedWrite what it may read and write
   * @param workingDir where it runs unless the run names a folder
   * @param strictWrite whether {@link Risk#WRITE} must be acknowledged for any sandboxed run or
   *     artifacts
   */
  public record Fs(
      List<Path> allowedRead,
      List<Path> allowedWrite,
      @Nullable Path workingDir,
      boolean strictWrite) {
    /** Copies the lists. */
    public Fs {
      allowedRead = List.copyOf(allowedRead);
      allowedWrite = List.copyOf(allowedWrite);
    }
  }

  /**
   * The programs that a run may start. What these start in turn is not limited.
   *
   * @param allowedExecutables absolute paths
   * @param allowShell whether one of them may be a shell or a shell script
   */
  public record Exec(List<Path> allowedExecutables, boolean allowShell) {
    /** Copies the list. */
    public Exec {
      allowedExecutables = List.copyOf(allowedExecutables);
    }
  }

  /**
   * A program's environment.
   *
   * @param allowlist the names that it may hold
   * @param set variables with their values, sorted by name
   * @param inherit whether the other listed names are copied from this process
   */
  public record Env(List<String> allowlist, Map<String, String> set, boolean inherit) {
    /** Copies the collections. */
    public Env {
      allowlist = List.copyOf(allowlist);
      set = Collections.unmodifiableMap(new TreeMap<>(set));
    }

    /** Leaves the values out, as they may be secrets. */
    @Override
    public String toString() {
      return "Env" + allowlist;
    }
  }

  /**
   * Where a run leaves its evidence.
   *
   * @param enabled whether it does
   * @param dir an absolute folder within {@link Fs#allowedWrite}
   * @param overwrite whether the folder may exist already
   */
  public record Artifacts(boolean enabled, @Nullable Path dir, boolean overwrite) {}

  /** Builds a policy. No method acknowledges a risk but {@link #acknowledge}. Not thread-safe. */
  public static final class Builder {
    private final int version;
    private final Set<Risk> acknowledged = EnumSet.noneOf(Risk.class);
    private boolean automatic;
    private boolean disposable;
    private Isolation isolation;
    private boolean network;
    private Fs fs;
    private Exec exec;
    private Env env;
    private Budgets budgets;
    private Artifacts artifacts;
    private Comparison comparison;

    private Builder(Policy from) {
      version = from.version;
      automatic = from.automatic;
      disposable = from.disposable;
      acknowledged.addAll(from.acknowledged);
      isolation = from.isolation;
      network = from.network;
      fs = from.fs;
      exec = from.exec;
      env = from.env;
      budgets = from.budgets;
      artifacts = from.artifacts;
      comparison = from.comparison;
    }

    /** Sets {@link Policy#automatic}. */
    public Builder automatic(boolean automatic) {
      this.automatic = automatic;
      return this;
    }

    /** Sets {@link Policy#disposable}. */
    public Builder disposable(boolean disposable) {
      this.disposable = disposable;
      return this;
    }

    /** Chooses the sandbox, or none. */
    public Builder isolation(Isolation isolation) {
      this.isolation = isolation;
      return this;
    }

    /** Allows or forbids the network. */
    public Builder network(boolean enabled) {
      network = enabled;
      return this;
    }

    /** Accepts risks. */
    public Builder acknowledge(Risk... risks) {
      acknowledged.addAll(List.of(risks));
      return this;
    }

    /** Takes an acknowledgement back. */
    public Builder revoke(Risk risk) {
      acknowledged.remove(risk);
      return this;
    }

    /** Lets the program read a file or folder. */
    public Builder allowRead(Path path) {
      fs = new Fs(plus(fs.allowedRead, path), fs.allowedWrite, fs.workingDir, fs.strictWrite);
      return this;
    }

    /** Lets the program read and write a file or folder. */
    public Builder allowWrite(Path path) {
      fs = new Fs(fs.allowedRead, plus(fs.allowedWrite, path), fs.workingDir, fs.strictWrite);
      return this;
    }

    /** Sets where the program runs. */
    public Builder workingDir(Path folder) {
      fs = new Fs(fs.allowedRead, fs.allowedWrite, folder, fs.strictWrite);
      return this;
    }

    /** Sets {@link Fs#strictWrite}. */
    public Builder strictWrite(boolean strict) {
      fs = new Fs(fs.allowedRead, fs.allowedWrite, fs.workingDir, strict);
      return this;
    }

    /** Lets a run start this program. */
    public Builder allowExecutable(Path program) {
      exec = new Exec(plus(exec.allowedExecutables, program), exec.allowShell);
      return this;
    }

    /** Lets an allowed program be a shell. */
    public Builder allowShell(boolean allowed) {
      exec = new Exec(exec.allowedExecutables, allowed);
      return this;
    }

    /** Allows a variable and gives it a value. */
    public Builder setEnv(String name, String value) {
      var set = new TreeMap<>(env.set);
      set.put(name, value);
      env = new Env(plus(env.allowlist, name), set, env.inherit);
      return this;
    }

    /** Allows a variable, and copies the allowed ones from this process. */
    public Builder inheritEnv(String name) {
      env = new Env(plus(env.allowlist, name), env.set, true);
      return this;
    }

    /** Sets the limits. */
    public Builder budgets(Budgets budgets) {
      this.budgets = budgets;
      return this;
    }

    /** Sets where a run leaves its evidence. */
    public Builder artifacts(Artifacts artifacts) {
      this.artifacts = artifacts;
      return this;
    }

    /** Sets how a run is compared with its baseline. */
    public Builder comparison(Comparison comparison) {
      this.comparison = comparison;
      return this;
    }

    /** Returns the policy. */
    public Policy build() {
      return new Policy(
          version,
          automatic,
          disposable,
          isolation,
          network,
          acknowledged,
          fs,
          exec,
          env,
          budgets,
          artifacts,
          comparison);
    }

    private static <T> List<T> plus(List<T> list, T item) {
      return Stream.concat(list.stream(), Stream.of(item)).distinct().toList();
    }
  }
}
