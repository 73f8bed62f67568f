package dev.ccontrol.replay.internal.scope;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.TapeIdentity;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.playback.TapeClaims;
import dev.ccontrol.replay.internal.playback.miss.LaunchMisses;
import dev.ccontrol.replay.internal.record.FinishedRecording;
import dev.ccontrol.replay.internal.record.TapeFinisher;
import dev.ccontrol.replay.internal.storage.TapeCache;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.spi.CallerProcess;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls of a named scope: replayed in recorded order, and saved together at its end, when all
 * their secrets are known. Thread-safe.
 */
public final class CallSequence {
  /**
   * How long a call that comes too early waits for the one before it. Two threads or background
   * jobs may have come in one order by chance when they were recorded.
   */
  private static final long ORDER_WAIT_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final CallOrder order;
  private final List<Slot> slots = new ArrayList<>();
  private final Map<String, Slot> claimed = new HashMap<>();
  private final Set<String> begun = new HashSet<>();

  /** The tapes that stubs have answered for, by their group's key. */
  private final Map<String, TapeMeta> stubbed = new HashMap<>();

  private long ticks;
  private int liveCalls;
  private boolean missed;
  private final Set<String> notStarted = new HashSet<>();

  public CallSequence(String name, TapeCache cache) {

    this.order = new CallOrder(() -> cache.tapesOfScope(name));
  }

  public synchronized Slot begin(Call call) {
    var slot = new Slot(call, ++ticks);
    slots.add(slot);
    return slot;
  }

  /** Notes that a call had no answer, so that later calls do not wait for it. */
  public synchronized void missed() {
    missed = true;
    notifyAll();
  }

  /**
   * Counts the first due tape of a call as played, since a stub has answered in its place. The tape
   * can still answer until a call that was recorded after it begins: a retry gets it once the stub
   * is used up.
   */
  synchronized Optional<LaunchGroup> stubbed(Call call, List<Candidate> candidates) {
    Optional<LaunchGroup> replaced =
        candidates.stream()
            .map(Candidate::group)
            .filter(group -> !claimed.containsKey(group.key()) && !stubbed.containsKey(group.key()))
            .filter(
                group ->
                    call.rules().callOrder() == MatchOrder.ANY
                        || order.passedOver(group.meta()) == null)
            .findFirst();
    replaced.ifPresent(
        group -> {
          stubbed.put(group.key(), group.meta());
          order.played(group.meta());
          notifyAll();
        });
    return replaced;
  }

  /** One call's place in the scope. */
  public final class Slot implements TapeClaims {
    private final Call call;
    private final long began;
    private final long thread = Thread.currentThread().getId();
    private List<CallerProcess.Ancestor> ancestors = List.of();
    private Set<Long> otherProcesses = Set.of();
    private long ended;
    private @Nullable TapeMeta replayed;
    private boolean live;
    private @Nullable FinishedRecording recording;

    private Slot(Call call, long began) {
      this.call = call;
      this.began = began;
    }

    /**
     * Returns the first tape that no call has used. If the calls were recorded in parallel, returns
     * all unused ones, since only the input will tell which is meant.
     *
     * @throws TapeMissException if they have all been played, belong to runs with different tags,
     *     an earlier call has not been made, or another call has run for real
     */
    public List<Candidate> select(List<Candidate> candidates) {
      synchronized (CallSequence.this) {
        long deadline = call.time().now() + ORDER_WAIT_NANOS;
        while (true) {
          if (liveCalls > 0) {
            throw LaunchMisses.afterLiveCall(call);
          }
          List<Candidate> free = free(candidates);
          if (free.isEmpty()) {
            throw LaunchMisses.oneCallTooMany(call, candidates);
          }
          var due = new ArrayList<>(free);
          if (call.rules().callOrder() != MatchOrder.ANY) {
            due.removeIf(each -> order.passedOver(each.group().meta()) != null);
          }
          if (!due.isEmpty()) {
            beginReplay(due.get(0).group());
            return due;
          }
          if (missed || !awaitOtherCall(deadline - call.time().now())) {
            throw LaunchMisses.passedOver(
                call, requireNonNull(order.passedOver(free.get(0).group().meta())));
          }
        }
      }
    }

    /** Those that no parallel call has begun to follow come first. */
    private List<Candidate> free(List<Candidate> candidates) {
      if (candidates.size() == 1) {
        return isFree(candidates.get(0).group()) ? candidates : List.of();
      }
      // Each tag is another run of the scope, and their calls must not mix.
      TapeMeta best = candidates.get(0).group().meta();
      for (Candidate each : candidates) {
        if (TapeIdentity.haveRivalTags(best, each.group().meta())) {
          throw LaunchMisses.severalTags(call, best, each.group().first());
        }
      }
      List<Candidate> free =
          candidates.stream()
              .filter(
                  each ->
                      Objects.equals(each.group().meta().tag(), best.tag()) && isFree(each.group()))
              .sorted(Comparator.comparing(each -> begun.contains(each.group().key())))
              .toList();
      return free.isEmpty() || free.get(0).group().meta().parallel()
          ? free.stream().filter(each -> each.group().meta().parallel()).toList()
          : free.subList(0, 1);
    }

    private void beginReplay(LaunchGroup group) {
      replayed = group.meta();
      begun.add(group.key());
      if (!stubbed.isEmpty() && call.rules().callOrder() != MatchOrder.ANY) {
        BitSet earlier = order.stepsBefore(group.meta());
        stubbed.forEach(
            (key, meta) -> {
              if (earlier.get(meta.step())) {
                claimed.putIfAbsent(key, new Slot(call, began));
              }
            });
      }

      if (!group.meta().parallel()) {
        claim(group);
      }
    }

    private boolean awaitOtherCall(long nanos) {
      try {
        TimeUnit.NANOSECONDS.timedWait(CallSequence.this, nanos);
        return nanos > 0;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ReplayException(
            ErrorCode.E_IO, "interrupted while waiting for an earlier call of the scope", e);
      }
    }

    @Override
    public boolean isFree(LaunchGroup group) {
      synchronized (CallSequence.this) {
        return claimed.getOrDefault(group.key(), this) == this;
      }
    }

    @Override
    public boolean claim(LaunchGroup group) {
      synchronized (CallSequence.this) {
        boolean mine = claimed.computeIfAbsent(group.key(), key -> this) == this;
        if (mine && ended == 0) {
          replayed = group.meta();
        }
        return mine;
      }
    }

    /** Goes live, unless another call was answered from a tape and so had no side effects. */
    public boolean tryGoLive() {
      synchronized (CallSequence.this) {
        if (slots.stream().anyMatch(slot -> slot != this && slot.wasReplayed())) {
          return false;
        }
        goLive();
        return true;
      }
    }

    /**
     * Notes that the real program runs for this call. While any does, no later call is replayed.
     */
    public void goLive() {
      List<CallerProcess.Ancestor> chain =
          call.caller().map(CallerProcess::ancestors).orElse(List.of());
      synchronized (CallSequence.this) {
        liveCalls += live ? 0 : 1;
        live = true;
        ancestors = chain;
        CallSequence.this.notifyAll();
      }
    }

    /** Takes {@link #goLive} back, since the program is missing or cannot be executed. */
    public void couldNotStart() {
      synchronized (CallSequence.this) {
        liveCalls--;
        live = false;
        notStarted.add(call.launch().programName());
      }
    }

    /** Returns whether this is the first call to go live in a scope that has tapes. */
    public boolean displacesTapes() {
      synchronized (CallSequence.this) {
        return liveCalls == 1 && !order.stored(call.rules().tag()).isEmpty();
      }
    }

    private boolean wasReplayed() {
      return replayed != null && !live;
    }

    public void end() {
      synchronized (CallSequence.this) {
        if (ended > 0) {
          return;
        }
        ended = ++ticks;
        if (!ancestors.isEmpty()) {
          otherProcesses =
              new HashSet<>(call.caller().map(CallerProcess::runningProcesses).orElse(Set.of()));
          ancestors.forEach(ancestor -> otherProcesses.remove(ancestor.pid()));
        }
        if (replayed != null) {
          order.played(replayed);
        }
        CallSequence.this.notifyAll();
      }
    }

    private CallTrace trace() {
      return new CallTrace(began, ended, thread, ancestors, otherProcesses);
    }

    /** Masks the recording, if there is one, and returns the launch as it is stored. */
    private TapeMeta maskRecording() {
      if (recording == null) {
        return requireNonNull(replayed);
      }
      recording =
          recording.withTape(TapeFinisher.prepareForStorage(recording.call(), recording.tape()));
      return recording.tape().meta();
    }

    public void recorded(FinishedRecording raw) {
      FinishedRecording decorated =
          raw.withTape(TapeFinisher.decorateAndLearnSecrets(raw.call(), raw.tape()));
      synchronized (CallSequence.this) {
        recording = decorated;
      }
    }
  }

  synchronized List<StoredTape> stored(@Nullable String tag) {
    return order.stored(tag);
  }

  /** Returns the recordings so far, which are not masked yet. */
  synchronized List<FinishedRecording> recordings() {
    return slots.stream().flatMap(slot -> Stream.ofNullable(slot.recording)).toList();
  }

  /** Returns the programs that could not be started, where that was not recorded. */
  synchronized Set<String> notStarted() {
    return Set.copyOf(notStarted);
  }

  synchronized boolean replayedAny() {
    return slots.stream().anyMatch(Slot::wasReplayed);
  }

  /** Returns whether every call so far was answered from a tape. */
  public synchronized boolean onlyReplayed() {
    return liveCalls == 0;
  }

  /** Returns the scope's first call, if it has made any. */
  synchronized Optional<Call> firstCall() {
    return slots.stream().findFirst().map(slot -> slot.call);
  }

  /**
   * What a scope has recorded, masked and numbered.
   *
   * @param whole whether every call was recorded, so that these replace all the scope's tapes
   */
  record Recorded(List<FinishedRecording> recordings, boolean whole) {}

  synchronized Recorded finish() {
    List<Slot> answered =
        slots.stream().filter(slot -> slot.recording != null || slot.replayed != null).toList();
    answered.forEach(Slot::end);
    TemporaryNumbers.assign(answered.stream().map(slot -> slot.call).toList());
    List<TapeMeta> launches =
        CallNumbering.numbered(
            answered.stream().map(Slot::maskRecording).toList(),
            answered.stream().map(Slot::trace).toList());
    var recordings = new ArrayList<FinishedRecording>();
    for (int i = 0; i < answered.size(); i++) {
      FinishedRecording recording = answered.get(i).recording;
      if (recording != null) {
        recordings.add(recording.withTape(recording.tape().withMeta(launches.get(i))));
      }
    }
    return new Recorded(
        recordings,
        recordings.size() == answered.size()
            && recordings.size() == liveCalls
            && recordings.stream()
                .noneMatch(recording -> recording.reason() == FinishedRecording.Reason.ALWAYS));
  }
}
