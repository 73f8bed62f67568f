package dev.ccontrol.replay.pty.internal.console;

import dev.ccontrol.replay.console.Lookahead;
import dev.ccontrol.replay.pty.internal.caller.CallerInheritance;
import dev.ccontrol.replay.pty.internal.posix.LinuxPipes;
import dev.ccontrol.replay.spi.ForeignStreams;
import dev.ccontrol.replay.spi.Inheritance;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reopens another process's files and pipes through Linux's {@code /proc}. */
public final class ProcStreams implements ForeignStreams {
  private static final Pattern POSITION = Pattern.compile("^pos:\\s*(\\d+)");

  @Override
  public Optional<Lookahead> lookahead(Path descriptor) {
    if (!Files.isRegularFile(descriptor)) {
      return StreamKind.of(descriptor) == StreamKind.PIPE
          ? LinuxPipes.lookahead(descriptor)
          : Optional.empty();
    }
    try {
      Path info = Path.of(descriptor.toString().replace("/fd/", "/fdinfo/"));
      Matcher position = POSITION.matcher(Files.readString(info));
      return position.find()
          ? Optional.of(
              new FileLookahead(
                  FileChannel.open(descriptor).position(Long.parseLong(position.group(1)))))
          : Optional.empty();
    } catch (IOException inaccessible) {
      return Optional.empty();
    }
  }

  @Override
  public boolean hasNoReader(Path descriptor) {
    return StreamKind.target(descriptor).startsWith("pipe:") && LinuxPipes.hasNoReader(descriptor);
  }

  @Override
  public boolean awaitNoWriter(Path descriptor, Duration limit) {
    return StreamKind.of(descriptor) != StreamKind.PIPE
        || LinuxPipes.awaitNoWriter(descriptor, limit);
  }

  @Override
  public boolean hasData(Path descriptor) {
    return StreamKind.of(descriptor) == StreamKind.PIPE && LinuxPipes.hasData(descriptor);
  }

  @Override
  public Inheritance inheritance(Path process, int stdinAt, Holder holder) {
    return CallerInheritance.ofOther(process, stdinAt, holder);
  }
}
