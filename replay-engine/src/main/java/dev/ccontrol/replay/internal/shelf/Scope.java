package dev.ccontrol.replay.internal.shelf;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.conversation.Identity;
import dev.ccontrol.replay.internal.index.LaunchGroup;
import dev.ccontrol.replay.internal.matching.Candidate;
import dev.ccontrol.replay.internal.play.Claims;
import dev.ccontrol.replay.tape.TapeMeta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one run or test: replayed in recorded order, and saved together at its end, when all
 * their secrets are known. Thread-safe.
 */
public final class Scope {
  private final String name;
  private final List<Slot> slots = new ArrayList<>();
  private final Map<String, Slot> claimed = new HashMap<>();
  private final Set<String> begun = new HashSet<>();
  private long ticks;

  public Scope(String name) {
    this.name = name;
  }

  public synchronized Slot begin() {
    var slot = new Slot(++ticks);
    slots.add(slot);
    return slot;
  }

  /** One call's place in the scope. */
  public final class Slot implements Claims {
    private final long began;
    private long ended = Long.MAX_VALUE;
    private @Nullable TapeMeta replayed;
    private boolean live;
    private @Nullable Take take;

    private Slot(long began) {
      this.began = began;
    }

    /**
     * Returns the tapes that this call may replay: the first that no call has had or, if they were
     * recorded in parallel, all that are free, since only its input will tell which is meant.
     */
    public List<Candidate> select(List<Candidate> candidates) {
      synchronized (Scope.this) {
        var free = new ArrayList<Candidate>();
        var followed = new ArrayList<Candidate>();
        // Each tag is another run of the scope, and their calls must not mix.
        String tag = candidates.get(0).group().meta().tag();
        for (Candidate candidate : candidates) {
          if (Objects.equals(candidate.group().meta().tag(), tag) && isFree(candidate.group())) {
            (begun.contains(candidate.group().key()) ? followed : free).add(candidate);
          }
        }
        free.addAll(followed);
        if (free.isEmpty()) {
          return free;
        }
        LaunchGroup first = free.get(0).group();
        replayed = first.meta();
        begun.add(first.key());
        if (first.meta().parallel()) {
          free.removeIf(candidate -> !candidate.group().meta().parallel());
          return free;
        }
        claim(first);
        return free.subList(0, 1);
      }
    }

    @Override
    public boolean isFree(LaunchGroup group) {
      synchronized (Scope.this) {
        return claimed.getOrDefault(group.key(), this) == this;
      }
    }

    @Override
    public boolean claim(LaunchGroup group) {
      synchronized (Scope.this) {
        return claimed.computeIfAbsent(group.key(), key -> this) == this;
      }
    }

    /** Returns whether another call was answered from a tape, and so had no side effects. */
    public boolean followsReplay() {
      synchronized (Scope.this) {
        return slots.stream().anyMatch(slot -> slot != this && slot.replayed != null && !slot.live);
      }
    }

    /**
     * Returns whether another call ran the real program, which may have changed what this one would
     * say.
     */
    public boolean followsLiveCall() {
      synchronized (Scope.this) {
        return slots.stream().anyMatch(slot -> slot != this && slot.live);
      }
    }

    public void wentLive() {
      synchronized (Scope.this) {
        live = true;
      }
    }

    public void end() {
      synchronized (Scope.this) {
        ended = Math.min(ended, ++ticks);
      }
    }

    public void recorded(Take recording) {
      Take decorated = recording.withTape(Finisher.decorate(recording.call(), recording.tape()));
      synchronized (Scope.this) {
        take = decorated;
      }
    }
  }

  /**
   * Masks, numbers and saves what was recorded. If every call overwrote, the scope's other tapes
   * go.
   */
  public synchronized void save(Saver saver, Journal journal) {
    var byLaunch = new LinkedHashMap<String, List<Slot>>();
    boolean replacesAll = true;
    for (Slot slot : slots) {
      Take take = slot.take;
      if (take != null) {
        take = take.withTape(Finisher.mask(take.call(), take.tape()));
        slot.take = take;
      }
      TapeMeta meta = take != null ? take.tape().meta() : slot.replayed;
      if (meta != null) {
        byLaunch.computeIfAbsent(Identity.launchOf(meta), key -> new ArrayList<>()).add(slot);
      }
      replacesAll &=
          take != null ? take.occasion() == Take.Occasion.OVERWRITE : meta == null && !slot.live;
    }
    var takes = new ArrayList<Take>();
    boolean ordered = !overlap(slots);
    for (List<Slot> identical : byLaunch.values()) {
      boolean parallel = overlap(identical);
      for (int i = 0; i < identical.size(); i++) {
        Take take = identical.get(i).take;
        if (take != null) {
          TapeMeta meta =
              take.tape().meta().toBuilder()
                  .call(i + 1)
                  .parallel(parallel)
                  .step(slots.indexOf(identical.get(i)) + 1)
                  .build();
          takes.add(take.withTape(take.tape().withMeta(meta)));
        }
      }
    }
    try {
      if (!takes.isEmpty()) {
        saver.commit(takes, replacesAll ? name : null, ordered);
      }
    } catch (ReplayException e) {
      throw journal.rescue(takes, e);
    }
  }

  private static boolean overlap(List<Slot> calls) {
    return IntStream.range(1, calls.size())
        .anyMatch(i -> calls.get(i).began < calls.get(i - 1).ended);
  }
}
