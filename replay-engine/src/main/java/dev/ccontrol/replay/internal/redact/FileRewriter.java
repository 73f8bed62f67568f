package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Applies the edits of an {@link EditFinder} to the paths, link targets and text files of a tape.
 */
final class FileRewriter {
  private FileRewriter() {}

  static Tape rewrite(Tape tape, EditFinder finder) {
    var exchanges = new ArrayList<Exchange>(tape.exchanges().size());
    for (Exchange exchange : tape.exchanges()) {
      exchanges.add(
          exchange.files().isEmpty()
              ? exchange
              : exchange.withFiles(
                  exchange.files().stream().map(change -> rewrite(change, finder)).toList()));
    }
    Map<String, FileState.Digest> reads = tape.meta().reads();
    if (reads == null || reads.isEmpty()) {
      return tape.withExchanges(exchanges);
    }
    var edited = new HashMap<String, FileState.Digest>();
    reads.forEach((path, digest) -> edited.put(finder.edit(path), digest));
    return tape.withExchanges(exchanges).withMeta(tape.meta().toBuilder().reads(edited).build());
  }

  private static FileChange rewrite(FileChange change, EditFinder finder) {
    return change
        .withPath(finder.edit(change.path()))
        .withStates(rewrite(change.before(), finder), rewrite(change.after(), finder));
  }

  private static FileState rewrite(FileState state, EditFinder finder) {
    if (state instanceof FileState.Link link) {
      return new FileState.Link(finder.edit(link.target()));
    }
    return state instanceof FileState.Content file && file.isText()
        ? file.withData(rewrite(file.data(), finder))
        : state;
  }

  static Bytes rewrite(Bytes text, EditFinder finder) {
    return EditApplier.apply(
        text, finder.edits(new ByteStream(List.of(text)), EditFinder.Place.FILE));
  }
}
