package dev.ccontrol.replay.internal.storage.index;

import dev.ccontrol.replay.spi.TapeOpening;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.Tape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One program's tapes at one moment, by their arguments. Immutable. */
public final class ProgramTapes {
  public static final ProgramTapes NONE = new ProgramTapes(List.of(), id -> Optional.empty());

  private final Map<List<String>, ArgsBucket> buckets;
  private final List<ArgsBucket> inOrder;
  private final List<ArgsBucket> templated = new ArrayList<>();
  private final List<String> damage;
  private volatile @Nullable SimilarityRanking<ArgsBucket> nearness;

  public ProgramTapes(List<TapeHeader> headers, Function<String, Optional<StoredTape>> reader) {
    this(headers, reader, null);
  }

  /** Given the tapes' openings, most tapes of a launch are read only when an input needs them. */
  public ProgramTapes(
      List<TapeHeader> headers,
      Function<String, Optional<StoredTape>> reader,
      TapeOpening.@Nullable Index openings) {
    this(bucketsOf(headers, reader, openings), problemsOf(headers));
  }

  private ProgramTapes(Map<List<String>, ArgsBucket> buckets, List<String> damage) {
    this.buckets = buckets;
    this.inOrder = List.copyOf(buckets.values());
    this.damage = damage;
    for (ArgsBucket bucket : inOrder) {
      for (String arg : bucket.args()) {
        if (arg.contains("{{")) {
          templated.add(bucket);
          break;
        }
      }
    }
  }

  private static Map<List<String>, ArgsBucket> bucketsOf(
      List<TapeHeader> headers,
      Function<String, Optional<StoredTape>> reader,
      TapeOpening.@Nullable Index openings) {
    var buckets = new LinkedHashMap<List<String>, ArgsBucket>(2 * headers.size());
    for (TapeHeader header : headers) {
      if (header.problem() == null) {
        ArgsBucket bucket = buckets.get(header.args());
        if (bucket == null) {
          bucket = new ArgsBucket(header.args(), reader, openings);
          buckets.put(header.args(), bucket);
        }
        bucket.list(header);
      }
    }
    return buckets;
  }

  private static List<String> problemsOf(List<TapeHeader> headers) {
    var problems = new ArrayList<String>();
    for (TapeHeader header : headers) {
      if (header.problem() != null) {
        problems.add(header.problem());
      }
    }
    return problems;
  }

  /** Indexes tapes that are in no store, naming them by their place in the list. */
  public static Map<String, ProgramTapes> byProgram(List<Tape> tapes) {
    var byId = new HashMap<String, StoredTape>();
    var headers = new HashMap<String, List<TapeHeader>>();
    for (Tape tape : tapes) {
      String id = "#" + (byId.size() + 1);
      byId.put(id, new StoredTape(id, "", tape));
      headers
          .computeIfAbsent(tape.meta().programName(), name -> new ArrayList<>())
          .add(TapeHeader.of(id, "", tape.meta()));
    }
    var byProgram = new HashMap<String, ProgramTapes>();
    headers.forEach(
        (name, list) ->
            byProgram.put(name, new ProgramTapes(list, id -> Optional.ofNullable(byId.get(id)))));
    return byProgram;
  }

  public @Nullable ArgsBucket withArgs(List<String> args) {
    return buckets.get(args);
  }

  /** Returns the bucket with a tape whose arguments are most like these, if any has a tape. */
  public @Nullable ArgsBucket nearest(List<String> args) {
    SimilarityRanking<ArgsBucket> ranking = nearness;
    if (ranking == null) {
      ranking = new SimilarityRanking<>(all(), bucket -> String.join(" ", bucket.args()));
      nearness = ranking;
    }
    return ranking.nearest(String.join(" ", args), bucket -> bucket.anyId() != null);
  }

  /** Returns the buckets whose arguments may hold placeholders. */
  public List<ArgsBucket> templated() {
    return templated;
  }

  public Collection<ArgsBucket> all() {
    return inOrder;
  }

  /** Returns what is wrong with each damaged tape that may be this program's. */
  public List<String> damage() {
    var all = new ArrayList<>(damage);
    for (ArgsBucket bucket : inOrder) {
      if (!bucket.problems().isEmpty()) {
        all.addAll(bucket.problems());
      }
    }
    return all;
  }

  /** Returns the tapes as they are once some with these arguments are removed and others saved. */
  public ProgramTapes changed(
      List<String> args, Collection<String> removed, Collection<StoredTape> saved) {
    var copy = new LinkedHashMap<>(buckets);
    ArgsBucket bucket =
        buckets.getOrDefault(args, new ArgsBucket(args, id -> Optional.empty(), null));
    copy.put(args, bucket.changed(removed, saved));
    return new ProgramTapes(copy, damage);
  }
}
