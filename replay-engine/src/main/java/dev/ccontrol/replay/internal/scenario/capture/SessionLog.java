package dev.ccontrol.replay.internal.scenario.capture;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.terminal.InputDecoder;
import dev.ccontrol.replay.internal.terminal.KeyModes;
import dev.ccontrol.replay.internal.terminal.Keys;
import dev.ccontrol.replay.internal.terminal.Mouse;
import dev.ccontrol.replay.internal.terminal.ReplySplitter;
import dev.ccontrol.replay.internal.terminal.Terminal;
import dev.ccontrol.replay.internal.transport.ForwardingListener;
import dev.ccontrol.replay.internal.transport.ForwardingTransport;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.scenario.Action;
import dev.ccontrol.replay.scenario.MouseAction;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a person's terminal and a program, and notes each action with the screens that
 * came before it. Thread-safe.
 *
 * <p>The program gets exactly what the scenario will send it, so that the scenario fits the tape.
 * Our emulator therefore answers its queries, a drag is sent when the button comes up, and it is
 * told neither of the focus nor of a mouse that merely moves.
 */
final class SessionLog {
  /** Output within this time makes one frame. */
  private static final long FRAME_MILLIS = 60;

  private static final int MAX_FRAMES = 100;

  private final LongSupplier nanoTime;
  private final Terminal terminal;
  private final ReplySplitter splitter = new ReplySplitter();
  private final InputDecoder decoder = new InputDecoder();
  private final CompletableFuture<Transport> opened = new CompletableFuture<>();
  private final List<Bytes> answers = new ArrayList<>();
  private final List<Moment> moments = new ArrayList<>();
  private final List<Frame> frames = new ArrayList<>();
  private volatile long origin;
  private long frameBegan;
  private long outputBytes;
  private @Nullable ExitStatus exit;
  private boolean over;

  SessionLog(TerminalSize size, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.terminal = new Terminal(size, answers::add, event -> {});
  }

  /** Opens the program's transport, and watches both of its sides. */
  Transport open(Function<TransportListener, Transport> opener, TransportListener listener) {
    Transport program =
        opener.apply(
            new ForwardingListener(listener) {
              @Override
              public void output(Channel channel, Bytes data) {
                splitter.sawOutput(data);
                Bytes due = draw(data);
                if (!due.isEmpty()) {
                  var unused = opened.thenAccept(transport -> transport.reply(due));
                }
                super.output(channel, data);
              }

              @Override
              public void exited(ExitStatus status) {
                end(status);
                super.exited(status);
              }
            });
    origin = nanoTime.getAsLong();
    opened.complete(program);
    return new ForwardingTransport() {
      @Override
      public Transport inner() {
        return program;
      }

      @Override
      public InputMode write(Bytes data) {
        var keys = new ArrayList<Bytes>();
        splitter.split(data, keys::add, reply -> {});
        Bytes sent = take(Bytes.join(keys));
        return sent.isEmpty() ? InputMode.KEYS : super.write(sent);
      }

      @Override
      public void resize(TerminalSize size) {
        super.resize(resized(size));
      }

      @Override
      public void signal(Signal signal) {
        end(null); // A scenario has no signal but the one that stops its program.
        super.signal(signal);
      }
    };
  }

  /** Returns the answers to the queries in this output. */
  private synchronized Bytes draw(Bytes output) {
    outputBytes += output.length();
    terminal.feed(output);
    long now = now();
    if (!frames.isEmpty() && now - frameBegan < FRAME_MILLIS) {
      frames.remove(frames.size() - 1);
    } else {
      frameBegan = now;
    }
    if (frames.size() == MAX_FRAMES) {
      frames.remove(0);
    }
    frames.add(Frame.of(now, terminal.screen()));
    Bytes due = Bytes.join(answers);
    answers.clear();
    return due;
  }

  /** Notes the actions in the person's input, and returns what the program is to get for them. */
  private synchronized Bytes take(Bytes input) {
    var sent = new ArrayList<Bytes>();
    for (Action action : decoder.decode(input, terminal.keyModes())) {
      Bytes bytes = encode(action, terminal.keyModes());
      if (!bytes.isEmpty()) {
        note(action);
        sent.add(bytes);
      }
    }
    return Bytes.join(sent);
  }

  private Bytes encode(Action action, KeyModes modes) {
    if (action instanceof Action.Key key) {
      return Keys.encode(key.key(), modes);
    } else if (action instanceof Action.Text text) {
      return Bytes.utf8(text.text());
    } else if (action instanceof Action.Paste paste) {
      return Keys.paste(paste.text(), modes);
    }
    try {
      return action instanceof MouseAction.Hover
          ? Bytes.EMPTY
          : new Mouse(terminal.screen(), modes, UnaryOperator.identity())
              .encode((MouseAction) action);
    } catch (ReplayException noLongerWanted) {
      return Bytes.EMPTY;
    }
  }

  private synchronized TerminalSize resized(TerminalSize window) {
    var size =
        new TerminalSize(
            Math.min(window.rows(), Action.Resize.MAX_SIZE),
            Math.min(window.cols(), Action.Resize.MAX_SIZE));
    note(new Action.Resize(size));
    terminal.resize(size);
    return size;
  }

  private synchronized void end(@Nullable ExitStatus status) {
    if (!over) {
      note(Action.terminate());
      exit = status;
      over = true;
    }
  }

  private void note(Action action) {
    if (!over) {
      moments.add(new Moment(action, now(), List.copyOf(frames), terminal.screen()));
      frames.clear();
    }
  }

  private long now() {
    return opened.isDone() ? TimeUnit.NANOSECONDS.toMillis(nanoTime.getAsLong() - origin) : 0;
  }

  /** Ends the log, and returns it. The last moment is the end of the session. */
  synchronized List<Moment> finish() {
    end(null);
    return List.copyOf(moments);
  }

  /** Returns how the program ended by itself; null if it was stopped. */
  synchronized @Nullable ExitStatus exit() {
    return exit;
  }

  synchronized long outputBytes() {
    return outputBytes;
  }
}
