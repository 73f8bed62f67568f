package dev.ccontrol.replay.internal.storage.index;

import dev.ccontrol.replay.internal.conversation.Keystrokes;
import dev.ccontrol.replay.mode.MatchOrder;
import dev.ccontrol.replay.store.StoredTape;
import dev.ccontrol.replay.tape.Echo;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Input;
import dev.ccontrol.replay.tape.Placeholder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tapes of one launch as a prefix tree of their inputs. Thread-safe. */
public final class TapeTree {
  private final InputNode root = new InputNode(null);
  private final List<TapeEntry> firstEntries = new ArrayList<>();

  /** Filled on first use, since only the message of a miss needs it. */
  private final Map<@Nullable Input, TapeEntry> anywhere = new HashMap<>();

  /**
   * On a terminal, the end of input is stored as the Ctrl-D key. Under {@code MatchOrder.ANY} the
   * tree is flat: any input may follow any other.
   */
  TapeTree(List<StoredTape> tapes, boolean terminal, MatchOrder order) {
    for (StoredTape stored : tapes) {
      List<Exchange> exchanges = stored.tape().exchanges();
      int lastEof = exchanges.size() - 1;
      while (lastEof > 0 && !(exchanges.get(lastEof).input() instanceof Input.Eof)) {
        lastEof--;
      }
      InputNode node = root;
      TapeEntry entry = null;
      for (int i = 0;
          i < exchanges.size() && (entry == null || entry.exchange().exit() == null);
          i++) {
        Input input = exchanges.get(i).input();
        if (input != null) {
          Input key =
              terminal && input instanceof Input.Eof
                  ? new Input.Raw(Keystrokes.CTRL_D, Echo.NONE)
                  : input;
          node =
              (order == MatchOrder.ANY ? root : node)
                  .child(key, stored.tape().formatVersion() > 0 && hasPlaceholders(input));
        }
        entry = new TapeEntry(stored, i, node, entry);
        if (order == MatchOrder.ANY) {
          node.continueAt(root);
        }
        node.add(entry, i < lastEof);
        if (i == 0) {
          firstEntries.add(entry);
        }
      }
    }
  }

  private static boolean hasPlaceholders(Input input) {
    if (input instanceof Input.Line line) {
      return !Placeholder.findAll(line.text()).isEmpty();
    }
    return input instanceof Input.Raw raw
        && raw.data().indexOf('{', 0) >= 0
        && !Placeholder.findAll(raw.data().latin1()).isEmpty();
  }

  public InputNode root() {
    return root;
  }

  /** Returns an exchange that has this input, given without echo, at any point of any tape. */
  public synchronized @Nullable TapeEntry anywhere(Input input) {
    if (anywhere.isEmpty()) {
      for (TapeEntry first : firstEntries) {
        for (TapeEntry entry = first; entry != null; entry = entry.next()) {
          anywhere.putIfAbsent(entry.node().input(), entry);
        }
      }
    }
    return anywhere.get(input);
  }
}
