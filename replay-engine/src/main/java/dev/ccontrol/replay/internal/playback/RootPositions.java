package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.launch.match.Candidate;
import dev.ccontrol.replay.internal.playback.input.Position;
import dev.ccontrol.replay.internal.storage.index.LaunchGroup;
import dev.ccontrol.replay.internal.storage.index.TapeTree;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import java.util.List;

/**
 * The positions at which a call starts, one for each candidate. Where a launch has many tapes, the
 * call starts among their samples, and moves to a fuller tree before it takes its first input.
 */
final class RootPositions {
  private static final int ESC = 0x1b;

  private final List<Candidate> candidates;
  private final boolean terminal;
  private final MatchOrder order;
  private boolean provisional;

  RootPositions(Call call, List<Candidate> candidates) {
    this.candidates = candidates;
    this.terminal = call.launch().onTerminal();
    this.order = call.rules().order();
    boolean literal =
        order == MatchOrder.SEQUENCE
            && !call.rules().looseInput()
            && call.settings().inputDecorators().isEmpty();
    for (Candidate candidate : candidates) {
      provisional |= literal && candidate.group().hasUnreadTapes();
    }
  }

  /** Returns whether the call stands among samples, so that {@link #forInput} is still due. */
  boolean areProvisional() {
    return provisional;
  }

  List<Position> atStart() {
    var roots = new ArrayList<Position>(candidates.size());
    for (Candidate candidate : candidates) {
      LaunchGroup group = candidate.group();
      roots.add(
          new Position(
              candidate,
              provisional ? group.treeBeforeInput(terminal) : group.tree(terminal, order)));
    }
    return roots;
  }

  /**
   * Returns the positions for a call whose input begins with these bytes. They are among all the
   * tapes if the bytes are empty or match none, so that a miss can show the nearest.
   */
  List<Position> forInput(Bytes input) {
    provisional = false;
    if (input.isEmpty() || (terminal && !beginsWithPlainLine(input))) {
      return atStart();
    }
    var roots = new ArrayList<Position>(candidates.size());
    boolean found = false;
    for (Candidate candidate : candidates) {
      TapeTree tree = candidate.group().treeFor(input, terminal);
      found |= tree != null;
      roots.add(
          new Position(
              candidate, tree != null ? tree : candidate.group().treeBeforeInput(terminal)));
    }
    return found ? roots : atStart();
  }

  /**
   * At a terminal, a line that is unfinished or has a Backspace may turn into any other. An escape
   * may begin a report of the focus or the mouse, which is dropped from the line.
   */
  private static boolean beginsWithPlainLine(Bytes keys) {
    for (int i = 0;
        i < keys.length() && !Keystrokes.isBackspace(keys.get(i)) && keys.get(i) != ESC;
        i++) {
      if (Keystrokes.isLineEnd(keys.get(i))) {
        return true;
      }
    }
    return false;
  }
}
