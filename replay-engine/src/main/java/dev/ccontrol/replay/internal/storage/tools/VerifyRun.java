package dev.ccontrol.replay.internal.storage.tools;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.LaunchException;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.conversation.Transcript;
import dev.ccontrol.replay.internal.files.FileWatch;
import dev.ccontrol.replay.internal.files.ScratchTree;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.placeholder.Bindings;
import dev.ccontrol.replay.internal.launch.placeholder.Templates;
import dev.ccontrol.replay.internal.paths.TemporaryNames;
import dev.ccontrol.replay.internal.paths.TemporaryPaths;
import dev.ccontrol.replay.internal.playback.Handover;
import dev.ccontrol.replay.internal.playback.catchup.CatchUpRunner;
import dev.ccontrol.replay.internal.record.LiveRun;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.MaskedSecret;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.tape.TemporaryName;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One tape's inputs, run against the real program. */
final class VerifyRun {
  private final ToolContext context;
  private final Path temporaryFolder;
  private final Tape tape;
  private final Call call;
  private final Templates templates;
  private final Bindings secrets;

  /** The temporary folder is where the tape's temporary names come to lie. */
  VerifyRun(
      ToolContext context,
      Tape tape,
      Bindings supplied,
      Path temporaryFolder,
      @Nullable Secrets shared,
      TemporaryNames names) {
    this.context = context;
    this.temporaryFolder = temporaryFolder;
    this.tape = tape;
    TapeMeta meta = tape.meta();
    var environment = new HashMap<>(context.host().environment());
    if (meta.temporary().stream().anyMatch(name -> name.renew() == TemporaryName.Renew.ALWAYS)) {
      environment.put("TMPDIR", temporaryFolder.toString());
    }
    if (meta.kind() != TapeKind.PIPES) {
      // A launch that inherits this process's own variables gets the same default.
      environment.putIfAbsent("TERM", "xterm-256color");
    }
    Launch launch = Launch.of(meta.programName()).withBaseEnv(environment);
    TemporaryPaths paths =
        context.calls().create(launch, null, null, names).folders().temporaryPaths();
    givenTemporaryNames(tape).forEach(number -> name(number, paths));
    this.secrets = new Bindings(supplied.values(), Map.of(), paths.numbered());
    Path cwd = folder();
    environment.put("PWD", cwd.toString());
    launch = launch.withCwd(cwd).withBaseEnv(environment);
    this.templates = Templates.withStars(tape, context.calls().create(launch));
    launch =
        launch.withCommand(
            templates.expand(meta.program(), secrets),
            meta.args().stream().map(arg -> templates.expand(arg, secrets)).toList());
    if (tape.formatVersion() > 0 && meta.env() != null) {
      var env = new TreeMap<>(meta.env());
      env.replaceAll((name, value) -> templates.expand(value, secrets));
      launch = launch.withEnv(env);
    }
    if (meta.kind() == TapeKind.PIPES) {
      launch = meta.mergeStderr() ? launch.withMergedPipes() : launch.withPipes();
    } else if (meta.pty() != null) {
      launch = launch.withTerminal(meta.pty());
    }
    this.call = context.calls().create(launch, null, shared, names);
    for (TemporaryName name : meta.temporary()) {
      if (name.renew() == TemporaryName.Renew.NEVER) {
        paths.bind(
            name.number(),
            new Templates(tape, call)
                .expand(Placeholder.forTemporary(name.number(), Placeholder.Form.PATH), secrets));
      }
    }
    learnSupplied();
  }

  static List<Integer> givenTemporaryNames(Tape tape) {
    TapeIdentity identity = TapeIdentity.of(tape);
    return tape.formatVersion() < 2
        ? List.of()
        : identity.placeholders().stream()
            .map(Placeholder::temporaryNumber)
            .filter(number -> number > 0)
            .toList();
  }

  private void name(int number, TemporaryPaths paths) {
    if (paths.pathOf(number) == null) {
      paths.bind(number, temporaryFolder + "/tmp.Verify%04d".formatted(number));
    }
  }

  /** Gives paths to the names that the program would make up, since it is not going to run. */
  VerifyRun withOwnNames() {
    tape.meta().temporary().forEach(each -> name(each.number(), call.folders().temporaryPaths()));
    return this;
  }

  private Bindings withNames(Map<Integer, String> values) {
    return new Bindings(values, Map.of(), call.folders().temporaryPaths().numbered());
  }

  ScratchTree.TapeFiles filesIn(ScratchTree tree) {
    return tree.of(tape, call, withNames(secrets.values()));
  }

  /** Gives the names that the program has made up the numbers that the tape has for them. */
  private void numberLikeTheTape() {
    TemporaryPaths paths = call.folders().temporaryPaths();
    call.folders().learner().finish();
    Iterator<String> shown = call.folders().learner().shownFirst().keySet().iterator();
    for (TemporaryName name : tape.meta().temporary()) {
      if (name.renew() != TemporaryName.Renew.NEVER
          && paths.pathOf(name.number()) == null
          && shown.hasNext()) {
        paths.bind(name.number(), shown.next());
      }
    }
  }

  /**
   * Makes the new recording mask each supplied secret as the tape does, since it may replace the
   * tape.
   */
  private void learnSupplied() {
    TapeIdentity identity = TapeIdentity.of(tape);
    var credentials = new HashMap<>(secrets.values());
    for (Placeholder placeholder : identity.placeholders()) {
      if (placeholder.check() != null) {
        credentials.remove(placeholder.secretNumber());
      }
    }
    credentials.values().forEach(call::learnSecret);
    if (tape.meta().scope() != null && tape.formatVersion() > 1) {
      secrets.values().forEach(call.secretValues()::keepNumber);
    }
  }

  private Path folder() {
    String cwd = tape.formatVersion() == 0 || tape.meta().cwd() == null ? "." : tape.meta().cwd();
    if (!cwd.startsWith("{{tmp}}")) {
      return context
          .host()
          .workingFolder()
          .resolve(new Templates(tape, context.callFor(tape)).expand(cwd, secrets))
          .normalize();
    }
    return Path.of(temporaryFolder + "/tmp.Verify0000" + cwd.substring("{{tmp}}".length()))
        .normalize();
  }

  Call call() {
    return call;
  }

  /** Returns the new recording, masked. */
  Tape record(TransportFactory live, FileWatch files) {
    var run = new AtomicReference<LiveRun>();
    List<Exchange> exchanges =
        tape.exchanges().stream().map(each -> templates.expandAll(each, secrets)).toList();
    var runner =
        new CatchUpRunner(
            call,
            (launch, listener) -> {
              var started = new LiveRun(call, Handover.FRESH, listener, files);
              started.start((real, watcher) -> start(live, real, watcher));
              run.set(started);
              return started.transport();
            },
            exchanges,
            false);
    try (Transport program = runner.program()) {
      for (int i = 0; i < exchanges.size(); i++) {
        performNext(runner);
        if (exchanges.get(i).exit() != null) {
          runner.awaitExit(
              call.settings().timeout().plusMillis(3 * exchanges.get(i).durationMillis()));
          break;
        }
      }
    }
    numberLikeTheTape();
    return TapeFinisher.prepareForStorage(
        call, TapeFinisher.decorateAndLearnSecrets(call, requireNonNull(run.get()).tape()));
  }

  /** A program that is no longer where it was recorded is looked for on the PATH. */
  private static Transport start(TransportFactory live, Launch launch, TransportListener listener) {

    try {
      return live.open(launch, listener);
    } catch (LaunchException e) {
      if (!launch.program().startsWith("/")) {
        throw e;
      }
      return live.open(launch.withCommand(launch.programName(), launch.args()), listener);
    }
  }

  private static void performNext(CatchUpRunner runner) {
    try {
      runner.performNext();
    } catch (ReplayException e) {
      // The program went another way. The remaining inputs are still sent, and the diff shows it.
      if (e.code() != ErrorCode.E_REPLAY_MISMATCH) {
        throw e;
      }
    }
  }

  /**
   * Returns whether the start-up output can be compared. Other recorders keep only its prompt,
   * unless the tape has no input at all.
   */
  boolean comparesAll() {
    return tape.recordedByUs() || tape.exchanges().size() == 1;
  }

  /**
   * Returns what a recording is compared by: normalized output and the ending, whatever the timing.
   */
  List<String> lines(Tape recording) {
    boolean foreign = !tape.recordedByUs();
    var exchanges = new ArrayList<Exchange>();
    for (Exchange exchange : recording.exchanges()) {

      if (comparesAll() || exchange.input() != null) {
        exchanges.add(foreign ? exchange.withInput(null) : exchange);
      }
    }
    Transcript said = Transcript.of(exchanges);
    var lines = new ArrayList<String>();
    for (Channel channel : Channel.values()) {
      String text = compared(recording, said.on(channel)).text();
      for (String line :
          foreign ? TranscriptFormatter.readable(text) : TranscriptFormatter.exact(text)) {
        if (!line.isEmpty()) {
          lines.add(channel == Channel.STDERR ? "stderr: " + line : line);
        }
      }
    }
    return lines;
  }

  /** Returns some of a recording's output, or a file's text, as it is compared. */
  Bytes compared(Tape recording, Bytes stored) {
    // A masked value with spaces must differ from one without: a token may have become an error
    // message.
    var phrases = new HashMap<Integer, String>();
    recording.meta().redacted().stream()
        .filter(MaskedSecret::spaces)
        .forEach(secret -> phrases.put(secret.number(), "*** ***"));
    Bytes filled = Templates.withStars(recording, call).expand(stored, withNames(phrases));
    return Bytes.utf8(call.rules().normalize(TranscriptFormatter.textOf(filled)));
  }
}
