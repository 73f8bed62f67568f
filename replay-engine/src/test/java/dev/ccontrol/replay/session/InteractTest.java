package dev.ccontrol.replay.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.fake.IdleConsole;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.TerminalSize;
import dev.ccontrol.replay.text.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InteractTest {
  /** A person who types the given keys, each once the screen shows its cue. */
  private static final class Person extends IdleConsole {
    final StringBuilder seen = new StringBuilder();
    final LinkedBlockingQueue<Bytes> keys = new LinkedBlockingQueue<>();
    final Map<String, String> cues = new HashMap<>();
    TerminalSize window = TerminalSize.DEFAULT;
    boolean raw;

    Person at(String cue, String typed) {
      cues.put(cue, typed);
      return this;
    }

    @Override
    public Optional<TerminalSize> terminal() {
      return Optional.ofNullable(window);
    }

    @Override
    public Attachment attach(boolean rawKeys, Events events) {
      raw = rawKeys;
      return this;
    }

    @Override
    public Bytes read(int max) {
      try {
        return keys.take();
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }

    @Override
    public boolean write(Channel channel, Bytes data) {
      seen.append(data.text());
      if (cues.containsKey(data.text())) {
        keys.add(Bytes.utf8(cues.get(data.text())));
      }
      return true;
    }

    @Override
    public void close() {
      raw = false;
      keys.add(Bytes.EMPTY);
    }

    Session over(Scripted program) {
      return program.onTerminal(SessionOptions.defaults().withConsole(this));
    }
  }

  @Test
  void theEscapeKeyGoesBackToExpect() {
    var person = new Person().at("$ ", "ls\r").at("ls\r\na\r\n$ ", "\035");
    var program = new Scripted("Hi\r\n$ ").then("ls\r\na\r\n$ ").then("pwd\r\n/\r\n$ ");
    var session = person.over(program);
    session.expect("Hi\n");
    session.interact();
    assertThat(person.seen).hasToString("$ ls\r\na\r\n$ ");
    assertThat(person.raw).isFalse();
    session.sendLine("pwd");
    assertThat(session.expectPrompt().text()).isEqualTo("/\n");
    assertThat(program.calls).containsExactly("write ls\r", "write pwd\r");
  }

  @Test
  void theProgramGetsTheWindowsSizeAndEndsTheInteraction() {
    var person = new Person();
    person.window = new TerminalSize(30, 100);
    var program = new Scripted().then("bye");
    var session = person.over(program);
    program.exit(0);
    session.interact();
    assertThat(program.calls).containsExactly("resize 30x100");
    assertThat(person.seen).hasToString("bye");
  }

  @Test
  void aRealTerminalAnswersEachQueryThatWeHaveNot() {
    var person = new Person().at("\033[6n", "\033[9;9Rk").at("x\033[6n", "\033[7;7R\035");
    var program = new Scripted("\033[6n").then("x\033[6n");
    var session = person.over(program);
    session.interact();
    program.say("\033[6n");
    assertThat(program.calls)
        .containsExactly("reply \033[1;1R", "write k", "reply \033[7;7R", "reply \033[1;2R");
  }

  @Test
  void theEndOfTheConsolesInputIsPassedOn() {
    var person = new Person().at("$ ", "");
    person.window = null;
    var program = new Scripted("$ ");
    person.over(program).interact();
    assertThat(program.calls).containsExactly("eof");
  }
}
