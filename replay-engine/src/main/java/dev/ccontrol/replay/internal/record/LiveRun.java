package dev.ccontrol.replay.internal.record;

import static java.util.Objects.requireNonNullElse;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.Annotations;
import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.conversation.LastLine;
import dev.ccontrol.replay.internal.echo.DuplicateEchoFilter;
import dev.ccontrol.replay.internal.files.FileWatch;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.paths.TemporaryNameLearner;
import dev.ccontrol.replay.internal.playback.Handover;
import dev.ccontrol.replay.internal.playback.catchup.CatchUpRunner;
import dev.ccontrol.replay.internal.redact.Lookalikes;
import dev.ccontrol.replay.internal.redact.Secrets;
import dev.ccontrol.replay.internal.runtime.settings.TimeSource;
import dev.ccontrol.replay.internal.runtime.settings.Version;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.mode.CatchUp;
import dev.ccontrol.replay.spi.CallerDescriptor;
import dev.ccontrol.replay.spi.Inheritance;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportFactory;
import dev.ccontrol.replay.transport.TransportListener;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a call in which the real program runs, from its start or from where a replay stopped.
 */
public final class LiveRun {
  private final Call call;
  private final Handover handover;
  private final Instant startedAt;
  private final LastLine startingAt;
  private final Recording recording;
  private final @Nullable FileWatch files;
  private final RecordingTransport transport;
  private volatile @Nullable Transport program;
  private volatile List<Exchange> caughtUp = List.of();

  /** Records what the program does to files too, if there is a watch. */
  public LiveRun(
      Call call, Handover handover, TransportListener listener, @Nullable FileWatch files) {
    this(call, handover, listener, call.time(), files);
  }

  /** Measures the delays by another clock than the call's. */
  public LiveRun(Call call, Handover handover, TransportListener listener, TimeSource time) {
    this(call, handover, listener, time, null);
  }

  private LiveRun(
      Call call,
      Handover handover,
      TransportListener listener,
      TimeSource time,
      @Nullable FileWatch files) {
    this.files = files;
    this.call = call;
    this.handover = handover;
    this.startedAt = call.time().clock().instant();
    TemporaryNameLearner names = call.folders().learner();
    names.start(call.launch(), call.folders().valueOf("cwd"), call.environment(), startedAt);
    LastLine line = LastLine.EMPTY;
    for (Exchange exchange : handover.played()) {
      line = line.after(exchange);
      names.input(
          exchange.input() == null
              ? Bytes.EMPTY
              : Objects.requireNonNullElse(Keystrokes.of(exchange.input(), false), Bytes.EMPTY));
    }
    this.startingAt = line;
    this.recording =
        new Recording(
            call.launch().onTerminal(), time, line, Math.max(0, handover.played().size() - 1));
    if (handover.waitedInVain()) {
      recording.startsAfterVainWait();
    }
    this.transport =
        new RecordingTransport(
            call,
            recording,
            files,
            handover.keysEchoed().isEmpty()
                ? listener
                : new DuplicateEchoFilter(listener, handover.keysEchoed()));
  }

  /**
   * Tells, before the start, that the recording is going to be saved.
   *
   * @param scopeSize counts the bytes of all recordings that stay in memory together with this one
   */
  public void prepareToSave(AtomicLong scopeSize) {
    recording.countIn(scopeSize);
    transport.searchOutputAhead();
  }

  /**
   * Starts the program, brings it to where the replay stopped, and sends it what went unanswered.
   */
  public void start(TransportFactory factory) {
    List<Exchange> played = handover.played();
    if (played.isEmpty() || startsOverOnStdinFile(played)) {
      Transport started = factory.open(call.launch(), transport);
      program = started;
      transport.connect(started, 0);
      sendUnanswered();
      return;
    }
    // A catch-up must hold the input back until each answer has been compared.
    call.inheritance().ifPresent(Inheritance::pipeStdin);
    var script = new ArrayList<>(played);
    script.addAll(handover.continuation());
    var runner =
        new CatchUpRunner(
            call, factory, script, call.settings().modes().catchUp() != CatchUp.FORCE);
    program = runner.program();
    var changes = new ArrayList<List<FileChange>>();
    if (files != null) {
      files.started(runner.program().pid());
    }
    for (int i = 0; i < played.size(); i++) {
      Input input = played.get(i).input();
      if (input != null) {
        Bytes keys =
            requireNonNullElse(Keystrokes.of(input, call.launch().onTerminal()), Bytes.EMPTY);
        changes.add(files == null ? List.of() : files.beforeInput(() -> false, keys));
      }
      String difference = runner.performNext();
      if (difference != null) {
        refuseOrReport(i, difference);
      }
    }
    changes.add(List.of());
    caughtUp =
        IntStream.range(0, played.size())
            .mapToObj(i -> runner.happened().get(i).withFiles(changes.get(i)))
            .toList();
    transport.connect(runner.program(), runner.sent());
    runner.release(transport);
    sendUnanswered();
  }

  /** Returns whether stdin is a file, and the caller has had nothing from the replay. */
  private boolean startsOverOnStdinFile(List<Exchange> played) {
    return !call.launch().onTerminal()
        && call.inheritance().flatMap(Inheritance::stdinFile).isPresent()
        && played.stream()
            .allMatch(exchange -> exchange.input() == null && exchange.output().isEmpty());
  }

  private void sendUnanswered() {
    if (!handover.pending().isEmpty()) {
      transport.write(handover.pending());
    }
    if (handover.control() != null) {
      Keystrokes.send(handover.control(), transport, call.launch().onTerminal());
    }
  }

  /**
   * The caller chose its later input by the tape's answer, so that input must not run on another.
   */
  private void refuseOrReport(int index, String difference) {
    String drift =
        "the real program "
            + (index == 0 ? "starts" : "answers input " + index)
            + " otherwise than the tape did:\n"
            + difference;
    if (call.settings().modes().catchUp() != CatchUp.FORCE) {
      throw new ReplayException(
          ErrorCode.E_REPLAY_MISMATCH,
          drift
              + "\nThe caller has had the tape's answer, so the inputs after that one were not sent, and nothing was saved. Record the session again with --record overwrite. If the difference does not matter, pass --normalize, or go on with --catch-up force.");
    }
    call.warn("drift", drift);
  }

  public RecordingTransport transport() {
    return transport;
  }

  /** Stops the program at any stage, even while {@link #start} runs. */
  public void abort() {
    Transport started = program;
    if (started != null) {
      started.close();
    }
    if (files != null) {
      files.abort();
    }
  }

  /** For a run that is not saved: has its scope mask what it revealed in the later calls too. */
  public void shareSecrets() {
    Secrets secrets = call.scope() == null ? null : call.secrets();
    if (secrets != null && !recording.isOverLimit()) {
      secrets.learn(Lookalikes.escape(tape()));
    }
  }

  public long changes() {
    return recording.changes();
  }

  public FinishedRecording finish(FinishedRecording.Reason reason, boolean screenRead) {
    return new FinishedRecording(
        call,
        tape(),
        reason,
        handover.endedTape(),
        screenRead,
        recording.vainWaitMillis(),
        files == null ? Set.of() : files.folderArgs());
  }

  /**
   * Returns the conversation: the replayed exchanges, then the live ones. Nothing is masked yet.
   */
  public Tape tape() {
    var exchanges = new ArrayList<Exchange>();
    for (Exchange exchange : caughtUp) {
      exchanges.add(exchange.withExit(null));
    }
    List<Exchange> live =
        recording.exchanges(
            startingAt,
            call.inheritance().flatMap(Inheritance::stdinFile).flatMap(CallerDescriptor::reading));
    if (exchanges.isEmpty()) {
      exchanges.addAll(live);
    } else {
      Exchange joint = live.get(0);
      Exchange last = exchanges.remove(exchanges.size() - 1);
      var output = new ArrayList<>(last.output());
      output.addAll(joint.output());
      long millis = output.stream().mapToLong(Chunk::delayMillis).sum();
      long waited = live.size() == 1 ? last.durationMillis() + joint.durationMillis() : millis;
      var annotations = new LinkedHashMap<>(last.annotations());
      if (!joint.output().isEmpty()) {
        annotations.remove(Annotations.READY);
      }
      Annotations.readiness(joint).ifPresent(ready -> annotations.put(Annotations.READY, ready));
      exchanges.add(
          new Exchange(
              last.pre(),
              last.input(),
              output,
              joint.files(),
              joint.exit(),
              joint.cut(),
              Math.max(millis, waited),
              annotations));
      if (live.size() > 1) {
        exchanges.add(firstLive(live.get(1), last));
        exchanges.addAll(live.subList(2, live.size()));
      }
    }
    var session = new LinkedHashMap<String, String>();
    session.put("version", "ccontrol " + Version.NUMBER);
    session.put("platform", call.platform());
    TapeMeta meta =
        call.meta().toBuilder()
            .program(portableProgram())
            .createdAt(startedAt.truncatedTo(ChronoUnit.MILLIS).toString())
            .build();
    var tape = new Tape(Tape.FORMAT_VERSION, meta, session, exchanges, List.of());
    return files == null ? tape : files.completed(tape);
  }

  /**
   * Annotates the first live input with what happened before the recording began: the time already
   * waited, or that it was typed ahead.
   */
  private Exchange firstLive(Exchange exchange, Exchange playedLast) {
    if (Annotations.has(exchange, Annotations.WATCHED)) {
      return exchange.withAnnotation(
          Annotations.WATCHED, Annotations.watchedMillis(exchange) + playedLast.durationMillis());
    }
    return handover.midAnswer() && !handover.pending().isEmpty() && !handover.waitedInVain()
        ? exchange.withAnnotation(Annotations.TYPED_AHEAD, true)
        : exchange;
  }

  /** Only the file name is matched. The folder is kept so that the tape can be verified. */
  private String portableProgram() {
    Launch launch = call.launch();
    String folder =
        launch.program().substring(0, launch.program().length() - launch.programName().length());
    return folder.isEmpty() || !call.mask(folder).equals(folder)
        ? launch.programName()
        : call.folders().withoutTemporaryNames(Lookalikes.escape(folder)) + launch.programName();
  }
}
