package dev.ccontrol.replay.internal.storage.tools;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.store.TapeChange;
import dev.ccontrol.replay.store.TapeHeader;
import dev.ccontrol.replay.store.TapeIds;
import dev.ccontrol.replay.tools.TapeReport;
import java.util.ArrayList;
import java.util.List;

/** Moves a folder of tapes within any store, all together and byte for byte. */
final class FolderMove {
  private FolderMove() {}

  static List<TapeReport> move(ToolContext context, String from, String to) {
    List<TapeHeader> all = context.store().list();
    String source = context.folder(from, all);
    String target = context.folder(to, all);
    List<TapeHeader> moved = all.stream().filter(tape -> tape.id().startsWith(source)).toList();
    if (moved.isEmpty()) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "there are no tapes below '%s' in %s. `ccontrol tapes list` shows them."
              .formatted(from, context.store().location()));
    }
    if (all.stream().anyMatch(tape -> tape.id().startsWith(target))) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "'" + to + "' already has tapes, and the two sets would mix. Delete one of them first.");
    }
    var changes = new ArrayList<TapeChange>();
    var reports = new ArrayList<TapeReport>();
    for (TapeHeader tape : moved) {
      String id = TapeIds.requireValid(target + tape.id().substring(source.length()));
      // If the tape is gone by now, its deletion makes the commit fail.
      context
          .store()
          .document(tape.id())
          .ifPresent(document -> changes.add(new TapeChange.PutDocument(id, null, document)));
      changes.add(new TapeChange.Delete(tape.id(), tape.version()));
      reports.add(new TapeReport(tape.id(), TapeReport.Outcome.MOVED, "to " + id));
    }
    TapeReport whole = context.commit(from, TapeReport.Outcome.MOVED, "", changes);
    return whole.outcome() == TapeReport.Outcome.MOVED ? reports : List.of(whole);
  }
}
