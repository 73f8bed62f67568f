package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.internal.storage.ManualEdits;
import dev.ccontrol.replay.internal.storage.TapePlace;
import dev.ccontrol.replay.internal.storage.index.ArgsBucket;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.internal.storage.index.ProgramTapes;
import dev.ccontrol.replay.internal.storage.index.TapeEntry;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeKind;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes tapes smaller and fewer without changing a replayed byte or file. */
final class Minimizer {
  private final ToolContext context;
  private final Map<String, ProgramTapes> programs = new HashMap<>();
  private final Set<String> removed = new HashSet<>();

  Minimizer(ToolContext context) {
    this.context = context;
  }

  List<TapeReport> minimize(List<String> names) {
    return context.applyToAll(names, this::minimize);
  }

  private TapeReport minimize(StoredTape stored) {
    String longer = coveredBy(stored);
    if (longer != null) {
      removed.add(stored.id());
      return context.remove(stored.id(), stored.version(), "all of it is in " + longer);
    }
    Tape tape = stored.tape();
    if (tape.meta().latency().recorded()) {
      return new TapeReport(stored.id(), Outcome.UNCHANGED, "it replays at its recorded pace");
    }
    Tape smaller = tape.withExchanges(tape.exchanges().stream().map(Minimizer::untimed).toList());
    return smaller.equals(tape)
        ? new TapeReport(stored.id(), Outcome.UNCHANGED, "")
        : context.rewrite(stored, smaller, "");
  }

  /**
   * Merges chunks and drops their timing. An exchange that was cut keeps its duration, which says
   * how long a caller may wait there.
   */
  private static Exchange untimed(Exchange exchange) {
    var merged = new ArrayList<Chunk>();
    List<Chunk> output = exchange.output();
    for (int start = 0, end = 1; start < output.size(); start = end++) {
      while (end < output.size() && output.get(end).channel() == output.get(start).channel()) {
        end++;
      }
      List<Bytes> parts = output.subList(start, end).stream().map(Chunk::data).toList();
      Bytes joined = Bytes.join(parts);
      boolean formsPlaceholder =
          Placeholder.findAll(joined.latin1()).size()
              != parts.stream().mapToInt(part -> Placeholder.findAll(part.latin1()).size()).sum();
      for (Bytes data : formsPlaceholder ? parts : List.of(joined)) {
        merged.add(new Chunk(0, output.get(start).channel(), data));
      }
    }
    return exchange.withOutput(merged).withDuration(exchange.cut() ? exchange.durationMillis() : 0);
  }

  /**
   * Returns another tape that holds all of this one, or null. Every tape with these inputs must
   * answer alike, or one of them could take this one's place in the order of preference.
   */
  private @Nullable String coveredBy(StoredTape stored) {
    Tape tape = stored.tape();
    TapeMeta meta = tape.meta();
    if (!tape.notes().isEmpty()
        || !meta.fields().isEmpty()
        || tape.exchanges().stream().anyMatch(ManualEdits::hasUsersAnnotations)
        || (tape.last().exit() == null && !tape.last().cut())) {
      return null;
    }
    TapeEntry end = null;
    for (TapeEntry entry = startOf(stored); entry != null; entry = entry.next()) {
      for (TapeEntry other : entry.node().entries()) {
        if (!removed.contains(other.stored().id()) && !sameAnswer(entry, other)) {
          return null;
        }
      }
      end = entry;
    }
    for (TapeEntry other :
        end == null || end.index() < tape.exchanges().size() - 1
            ? List.<TapeEntry>of()
            : end.node().entries()) {
      boolean reachesAsFar =
          (other.next() != null && !other.interrupted())
              || other.exchange().durationMillis() >= tape.last().durationMillis()
              || !tape.last().cut();
      if (other != end
          && !removed.contains(other.stored().id())
          && reachesAsFar
          && (other.next() != null || other.exchange().cut() == tape.last().cut())) {
        return other.stored().id();
      }
    }
    return null;
  }

  private @Nullable TapeEntry startOf(StoredTape stored) {
    TapeMeta meta = stored.tape().meta();
    // A copy of a folder is another scope, though its tapes name the same.
    String scope = TapePlace.scopeOf(TapeHeader.of(stored.id(), stored.version(), meta));
    ArgsBucket bucket =
        programs
            .computeIfAbsent(
                meta.programName() + "/" + scope,
                key ->
                    new ProgramTapes(
                        context.store().list(meta.programName()).stream()
                            .filter(tape -> Objects.equals(TapePlace.scopeOf(tape), scope))
                            .toList(),
                        context.store()::read))
            .withArgs(meta.args());
    for (LaunchGroup group : bucket == null ? List.<LaunchGroup>of() : bucket.groups()) {
      for (TapeEntry start :
          group.tree(meta.kind() != TapeKind.PIPES, MatchOrder.SEQUENCE).root().entries()) {
        if (start.stored().id().equals(stored.id())) {
          return start;
        }
      }
    }
    return null;
  }

  private static boolean sameAnswer(TapeEntry a, TapeEntry b) {
    TapeMeta one = a.tape().meta();
    TapeMeta two = b.tape().meta();
    return Objects.equals(one.pty(), two.pty())
        && one.latency().equals(two.latency())
        && one.errorRate() == two.errorRate()
        && Objects.equals(one.seed(), two.seed())
        && a.exchange().pre().equals(b.exchange().pre())
        && a.exchange().annotations().equals(b.exchange().annotations())
        && Objects.equals(one.reads(), two.reads())
        && a.exchange().files().equals(b.exchange().files())
        && Objects.equals(a.exchange().exit(), b.exchange().exit())
        && untimed(a.exchange()).output().equals(untimed(b.exchange()).output())
        && Objects.equals(a.exchange().input(), b.exchange().input());
  }
}
