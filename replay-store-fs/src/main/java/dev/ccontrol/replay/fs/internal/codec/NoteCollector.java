package dev.ccontrol.replay.fs.internal.codec;

import dev.ccontrol.replay.fs.internal.json5.Node;
import dev.ccontrol.replay.tape.Note;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Gathers a document's comments and unknown fields under the paths that the tape's model has. */
final class NoteCollector {
  private final IdentityHashMap<Node, String> steps = new IdentityHashMap<>();
  private final Set<Node> unknown = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Node> respelled = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Keeps a member that the format does not define. */
  void unknown(Node member) {
    unknown.add(member);
  }

  /** Notes a member that is spelled as in another dialect. */
  void respelled(Node member, String ourName) {
    respelled.add(member);
    steps.put(member, ourName);
  }

  /** Notes the index that an array's item has in the model. */
  void renumbered(Node item, int index) {
    steps.put(item, Integer.toString(index));
  }

  boolean isRespelled(Node member) {
    return respelled.contains(member);
  }

  /** Returns the notes in the document's order. */
  List<Note> collect(Node root) {
    var notes = new ArrayList<Note>();
    if (root.commentedInside() || !root.comments().isEmpty() || !unknown.isEmpty()) {
      collect(root, new StringBuilder(), notes);
    }
    return notes;
  }

  private void collect(Node node, StringBuilder path, List<Note> notes) {
    comments(node, false, path, notes);
    int length = path.length();
    int index = 0;
    for (Node child : node.children()) {
      if (unknown.contains(child)) {
        notes.add(new Note.Field(path.toString(), child.name(), child.plain()));
      }
      String step =
          steps.getOrDefault(child, node.isArray() ? Integer.toString(index++) : child.name());
      collect(child, path.append('/').append(step.replace("~", "~0").replace("/", "~1")), notes);
      path.setLength(length);
    }
    comments(node, true, path, notes);
  }

  private static void comments(Node node, boolean trailing, StringBuilder path, List<Note> notes) {
    for (Node.Comment comment : node.comments()) {
      if (comment.trailing() == trailing) {
        notes.add(new Note.Comment(path.toString(), comment.text(), trailing));
      }
    }
  }
}
