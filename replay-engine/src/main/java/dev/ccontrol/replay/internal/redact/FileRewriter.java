package dev.ccontrol.replay.internal.redact;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.util.List;
import java.util.Map;

/**
 * Applies the edits of an {@link EditFinder} to the paths, link targets and text files of a tape.
 */
final class FileRewriter {
  private FileRewriter() {}

  static Tape rewrite(Tape tape, EditFinder finder) {
    return FileChanges.rewrite(
        tape,
        changes -> changes.stream().map(change -> rewrite(change, finder)).toList(),
        (path, digest) -> Map.entry(finder.edit(path), digest));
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
