package dev.ccontrol.replay.internal.files;

import dev.ccontrol.replay.internal.conversation.FileChanges;
import dev.ccontrol.replay.tape.FileChange;
import dev.ccontrol.replay.tape.FileState;
import dev.ccontrol.replay.tape.Placeholder;
import dev.ccontrol.replay.tape.Tape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a scope's digests true when secrets are masked in its stored tapes. A later call was given
 * the file that an earlier one wrote, and a replay now writes that file with other values in it.
 */
public final class MaskedDigests {
  private final Map<String, FileState.Digest> replacements = new HashMap<>();

  /** Notes how masking has changed the text files of a tape. */
  public void add(Tape plain, Tape masked) {
    List<FileChange> before = allOf(plain);
    List<FileChange> after = allOf(masked);
    for (int i = 0; before.size() == after.size() && i < before.size(); i++) {
      if (before.get(i).after() instanceof FileState.Content old
          && after.get(i).after() instanceof FileState.Content file
          && !old.equals(file)) {
        List<Integer> secrets =
            Placeholder.findAll(file.data().latin1()).stream()
                .map(Placeholder::secretNumber)
                .filter(number -> number > 0)
                .toList();
        replacements.put(
            FileDigests.ofStored(old).value(),
            new FileState.Digest(FileDigests.ofStored(file).value(), secrets));
      }
    }
  }

  private static List<FileChange> allOf(Tape tape) {
    return tape.exchanges().stream().flatMap(exchange -> exchange.files().stream()).toList();
  }

  /** Returns a tape with the digests of the masked files in place of those of the plain ones. */
  public Tape applyTo(Tape tape) {
    return FileChanges.withDigests(
        tape, digest -> replacements.getOrDefault(digest.value(), digest));
  }
}
