package dev.ccontrol.replay.cli.run;

import dev.ccontrol.replay.Replay;
import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.log.LogLevel;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import dev.ccontrol.replay.transport.Transport;
import dev.ccontrol.replay.transport.TransportListener;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes the default scope of a command line, such as {@code bash-release.sh-1a2b3c}: the names of
 * its program and script, and then a hash of the whole line if it has more words. Other arguments
 * are never shown, since any may be a secret. Known secrets and this machine's folders are left out
 * of the hash too.
 */
public final class ScopeName {
  private static final Pattern SCRIPT =
      Pattern.compile("[\\w.-]+\\.(sh|bash|zsh|py|rb|pl|js|mjs|ts|exp|tcl|bats)");
  private static final int HASH_BYTES = 3;

  private ScopeName() {}

  /** Returns the name. It changes the builder to find secrets with it, so do not use that again. */
  public static String of(Launch command, Path cwd, ReplayBuilder secrets) {
    String program = portable(command.program(), cwd);
    List<String> args = command.args().stream().map(arg -> portable(arg, cwd)).toList();
    var words = new ArrayList<>(List.of(program));
    words.addAll(
        args.isEmpty() ? args : asStored(Launch.of(command.program(), args).withPipes(), secrets));
    var shown = new ArrayList<>(List.of(fileName(program)));
    if (words.size() > 1 && SCRIPT.matcher(fileName(words.get(1))).matches()) {
      shown.add(fileName(words.get(1)));
    }
    return String.join("-", shown) + (shown.equals(words) ? "" : "-" + hash(words));
  }

  /** A path in the working folder becomes relative, and any other its file name. */
  private static String portable(String word, Path cwd) {
    if (!word.startsWith("/") && !word.startsWith("./") && !word.startsWith("../")) {
      return word;
    }
    if (word.chars().anyMatch(Character::isWhitespace) && !new java.io.File(word).exists()) {
      return word; // a script given to sh -c
    }
    Path path = cwd.resolve(word).normalize();
    return path.startsWith(cwd) && !path.equals(cwd)
        ? cwd.relativize(path).toString()
        : path.equals(cwd) ? "." : fileName(path.toString());
  }

  private static String fileName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Returns the arguments as a tape would hold them. Nothing is started. */
  private static List<String> asStored(Launch launch, ReplayBuilder secrets) {
    var tapes = new ArrayList<Tape>();
    try (Replay replay = secrets.logLevel(LogLevel.SILENT).summary(false).build()) {
      var nothing = new NoOpTransport();
      replay.recorder((same, listener) -> nothing, tapes::add).open(launch, nothing).close();
    }
    return tapes.get(0).meta().args();
  }

  private static String hash(List<String> words) {
    return HexFormat.of().formatHex(Bytes.utf8(String.join("\0", words)).sha256(), 0, HASH_BYTES);
  }

  /** A transport and listener that do nothing. */
  private static final class NoOpTransport implements Transport, TransportListener {
    @Override
    public InputMode write(Bytes data) {
      return InputMode.SILENT;
    }

    @Override
    public void sendEof() {}

    @Override
    public void resize(TerminalSize size) {}

    @Override
    public void signal(Signal signal) {}

    @Override
    public void close() {}

    @Override
    public void output(Channel channel, Bytes data) {}

    @Override
    public void exited(ExitStatus status) {}

    @Override
    public void failed(ReplayException failure) {}
  }
}
