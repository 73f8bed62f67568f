package dev.ccontrol.replay.pty.internal.console;

import dev.ccontrol.replay.console.Console;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.Signal;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Uses the console of a JVM of its own in the way that its argument names. */
final class ConsoleUser implements Console.Events {
  private final CompletableFuture<Console.Attachment> attachment = new CompletableFuture<>();

  public static void main(String[] args) throws Exception {
    var console = new ProcessConsole();
    var user = new ConsoleUser();
    Optional<TerminalSize> size = console.terminal();
    Console.Attachment attached = console.attach(true, user);
    user.attachment.complete(attached);
    user.say("up " + size.map(String::valueOf).orElse("on pipes") + ".");
    switch (args[0]) {
      case "exit" -> System.exit(3);
      case "throw" -> throw new IllegalStateException("uncaught");
      case "keys" -> {
        for (Bytes key = attached.read(1); key.get(0) != 'q'; key = attached.read(1)) {
          user.say("key " + key.get(0) + ".");
        }
        attached.close();
      }
      case "detach" -> user.closeDuringARead(attached);
      case "flood" -> {
        while (attached.write(Channel.STDOUT, Bytes.utf8("more\n"))) {}
        attached.write(Channel.STDERR, Bytes.utf8("refused"));
      }
      case "watch" -> {
        while (!attached.outputClosed()) {
          Thread.onSpinWait();
        }
        attached.write(Channel.STDERR, Bytes.utf8("noticed"));
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private void closeDuringARead(Console.Attachment attached) throws Exception {
    var read = new CompletableFuture<Bytes>();
    var reader = new Thread(() -> read.complete(attached.read(100)));
    reader.start();
    while (Arrays.stream(reader.getStackTrace())
        .noneMatch(frame -> frame.getMethodName().equals("read0"))) {
      Thread.onSpinWait();
    }
    attached.close();
    System.out.println("woken with " + read.get().length() + " bytes");
    System.out.println("next " + (char) System.in.read());
    new CountDownLatch(1).await();
  }

  private void say(String text) {
    attachment.join().write(Channel.STDOUT, Bytes.utf8(text + "\n"));
  }

  @Override
  public void resized(TerminalSize size) {
    say("resized to " + size + ".");
  }

  @Override
  public void signalled(Signal signal) {
    say("got " + signal + ".");
  }
}
