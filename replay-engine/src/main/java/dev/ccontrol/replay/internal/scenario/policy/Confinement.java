package dev.ccontrol.replay.internal.scenario.policy;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.policy.Policy;
import dev.ccontrol.replay.policy.Policy.Risk;
import dev.ccontrol.replay.scenario.RunError;
import dev.ccontrol.replay.scenario.RunSpec;
import dev.ccontrol.replay.spi.Host;
import dev.ccontrol.replay.spi.PathInspector;
import dev.ccontrol.replay.spi.Sandbox;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.transport.TransportFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run under its policy: whether it is allowed, and how it is then started. */
public final class Confinement {
  private final RunSpec run;
  private final Policy policy;
  private final Host host;
  private final PathInspector disk;
  private final Supplier<Sandbox> sandbox;
  private final TrustedPaths trusted;
  private final FixedGrants fixedGrants;
  private final FileRules files;
  private final ProgramRules programs;
  private final AutomaticGrants automatic;

  /** The sandbox is asked for only when a real program is to run. */
  public Confinement(
      RunSpec run,
      Host host,
      PathInspector disk,
      Supplier<Sandbox> sandbox,
      TrustedPaths trusted,
      FixedGrants fixedGrants) {
    this.fixedGrants = fixedGrants;
    this.trusted = trusted;
    this.run = run;
    this.policy = run.policy();
    this.host = host;
    this.disk = disk;
    this.sandbox = sandbox;
    this.files = new FileRules(policy, disk, host.home());
    this.programs = new ProgramRules(policy, disk, files);
    this.automatic = new AutomaticGrants(run, host, disk);
  }

  /**
   * Returns the first denial of each rule; with {@code live} it also checks that the sandbox works.
   */
  public List<RunError> explain(boolean live) {
    boolean grantsKnown = policy.sandboxed() && files.entries().or(this::program).isEmpty();
    return Stream.of(
            version(),
            isolation().or(() -> live ? sandboxFault() : Optional.empty()),
            network(),
            programs.unlistedVariable(),
            grantsKnown ? grants().linkedEntry() : files.entries(),
            files.artifacts(policy.artifacts(), false, false),
            files.strictWrite(policy.artifacts().enabled()),
            program(),
            programs.codeLoadingVariable())
        .flatMap(Optional::stream)
        .toList();
  }

  /**
   * Throws the first denial.
   *
   * @param artifacts what replaces the policy's section, if anything
   * @param steps how many steps are planned
   */
  public void require(Policy.@Nullable Artifacts artifacts, int steps) {
    Policy.Artifacts used = artifacts != null ? artifacts : policy.artifacts();
    Optional<RunError> denial =
        version()
            .or(files::entries)
            .or(() -> files.artifacts(used, artifacts != null, true))
            .or(() -> files.strictWrite(used.enabled()))
            .or(this::isolation)
            .or(this::network)
            .or(programs::unlistedVariable)
            .or(
                () ->
                    steps > policy.budgets().maxSteps()
                        ? Optional.of(RunError.of(BudgetErrors.overSteps(policy.budgets())))
                        : Optional.empty())
            .or(this::program)
            .or(programs::codeLoadingVariable);
    if (denial.isPresent()) {
      throw denial.get().toException();
    }
  }

  /** Refuses a path that ccontrol would read for a program which may not read it itself. */
  public void requireReadable(String field, Path path) {
    if (policy.sandboxed()
        && !files.readable(path)
        && !(policy.automatic() && disk.resolve(path).startsWith(disk.resolve(cwd())))) {
      throw Denial.of(
              "fs.allowed_read",
              field + " names " + disk.resolve(path) + ", which is outside the sandbox",
              "add it to fs.allowed_read, or pass --allow-read")
          .orElseThrow()
          .toException();
    }
  }

  private Optional<RunError> version() {
    return policy.version() == Policy.VERSION
        ? Optional.empty()
        : Optional.of(
            new RunError(
                ErrorCode.E_PROTOCOL,
                "policy_version " + policy.version() + " is not supported; use " + Policy.VERSION,
                Map.of("provided_version", policy.version(), "supported_version", Policy.VERSION)));
  }

  private Optional<RunError> isolation() {
    if (policy.disposable() && !policy.sandboxed()) {
      return Denial.of(
          "disposable",
          "a disposable run needs the sandbox",
          "keep the sandbox, or remove that field");
    }
    return policy.sandboxed() || policy.accepts(Risk.NO_SANDBOX)
        ? Optional.empty()
        : Denial.of(
            "sandbox_unsafe_ack",
            "without the sandbox the program can do all that you can",
            "set sandbox_unsafe_ack to true, or pass --ack-unsafe-sandbox");
  }

  private Optional<RunError> sandboxFault() {
    try {
      if (policy.sandboxed()) {
        sandbox.get().check();
      }
      return Optional.empty();
    } catch (ReplayException e) {
      return Optional.of(RunError.of(e));
    }
  }

  private Optional<RunError> network() {
    if (policy.accepts(Risk.NETWORK) || (policy.sandboxed() && !policy.network())) {
      return Optional.empty();
    }
    return Denial.of(
        "network_unsafe_ack",
        policy.network()
            ? "the program may use the network"
            : "without the sandbox nothing keeps the program off the network",
        "set network_unsafe_ack to true, or pass --ack-unsafe-network");
  }

  private Optional<RunError> program() {
    return policy.automatic()
        ? automatic.tooWideFolder()
        : programs
            .command(run.command(), run.args())
            .or(() -> files.workingFolder("cwd", run.cwd()));
  }

  /**
   * Returns where the program runs. The default is our own folder, or {@code /} if the sandbox
   * hides that.
   */
  public Path cwd() {
    if (policy.automatic()) {
      return automatic.folder();
    }
    Path named = run.cwd() != null ? run.cwd() : policy.fs().workingDir();
    if (named != null) {
      return named;
    }
    return !policy.sandboxed() || files.readable(host.workingFolder())
        ? host.workingFolder()
        : Path.of("/");
  }

  /**
   * Returns the launch. Inherited variables differ between machines, so tapes do not match them.
   */
  public Launch launch() {
    var inherited = new HashMap<>(host.environment());
    inherited.keySet().retainAll(policy.env().inherit() ? policy.env().allowlist() : List.of());
    if (policy.automatic()) {
      automatic.variables().forEach(inherited::putIfAbsent);
    }
    return new Launch(
        run.command(), run.args(), policy.env().set(), inherited, cwd(), run.size(), false);
  }

  /**
   * Returns what starts the real program: in the sandbox, unless the policy has none.
   *
   * @param evidence the run's artifacts folder or baseline, if it has one
   */
  public TransportFactory factory(Supplier<TransportFactory> unconfined, Optional<Path> evidence) {
    return (launch, listener) ->
        (policy.sandboxed() ? sandbox.get().confine(rules(evidence)) : unconfined.get())
            .open(launch, listener);
  }

  private SandboxRules rules(Optional<Path> evidence) {

    var protect = new ArrayList<>(trusted.all());
    evidence.map(host.workingFolder()::resolve).ifPresent(protect::add);
    if (policy.artifacts().enabled()) {
      Optional.ofNullable(policy.artifacts().dir())
          .filter(Path::isAbsolute)
          .ifPresent(protect::add);
    }
    if (policy.automatic()) {
      // Protecting a missing folder would show an empty one to `ls` in every project without tapes.
      trusted.unusedTapes().filter(folder -> !disk.exists(folder)).ifPresent(protect::remove);
    }
    Grants grants = grants();
    var rules =
        new SandboxRules(
            grants.read(),
            grants.write(),
            grants.executables(),
            policy.network(),
            protect,
            policy.automatic(),
            policy.disposable());
    Predicate<Path> shown = path -> sandbox.get().shows(rules, path);
    Optional<RunError> denial =
        grants
            .linkedEntry()
            .or(() -> grants.linkedProgram(shown))
            .or(
                () ->
                    trusted
                        .databaseFolder()
                        .flatMap(folder -> files.databaseFolder(folder, grants.write())));
    if (denial.isEmpty() && policy.automatic()) {
      denial = automatic.hiddenArgument(shown);
    }
    if (denial.isPresent()) {
      throw denial.get().toException();
    }
    return rules;
  }

  private Grants grants() {
    return new Grants(policy, launch(), automatic, files, fixedGrants, disk);
  }

  /** Returns a line that names the flags to try when a program fails in the default sandbox. */
  public String hint() {
    return policy.automatic() && policy.sandboxed()
        ? "\nIt ran in the sandbox, which --allow-read PATH, --allow-write PATH"
            + (policy.network() ? " and --env NAME" : ", --env NAME and --enable-network")
            + " widen."
        : "";
  }

  /** Returns the run that a launch asks for. A bare name means the allowed program of that name. */
  public static RunSpec runOf(Launch launch, Policy policy, Path ownFolder) {
    for (String name : launch.env().keySet()) {
      if (!policy.env().allowlist().contains(name)) {
        throw Denial.of(
                "env.allowlist",
                "the variable " + name + " is set but not allowed",
                "add it to env.allowlist")
            .orElseThrow()
            .toException();
      }
    }
    Policy.Builder effective = policy.toBuilder().artifacts(Policy.DENY_ALL.artifacts());
    launch.env().forEach(effective::setEnv);
    Path cwd = launch.cwd() == null ? null : ownFolder.resolve(launch.cwd());
    String command = launch.program();
    if (command.contains("/")) {
      command = (cwd == null ? ownFolder : cwd).resolve(command).normalize().toString();
    } else {
      command =
          policy.exec().allowedExecutables().stream()
              .filter(entry -> ProgramRules.name(entry).equals(launch.program()))
              .findFirst()
              .map(Path::toString)
              .orElse(command);
    }
    return new RunSpec(command, launch.args(), cwd, TerminalSize.DEFAULT, effective.build());
  }
}
