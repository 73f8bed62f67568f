package dev.ccontrol.replay.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.InputMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EchoTest {
  /** Sends the pieces, has the program answer, and returns the text; it must not depend on cuts. */
  private static String textAfter(String answer, String... pieces) {
    var texts = new ArrayList<String>();
    for (boolean cut : List.of(false, true)) {
      var program = new Scripted();
      var session = program.onTerminal();
      Stream.of(pieces).forEach(session::send);
      var text = new StringBuilder();
      Bytes all = Bytes.utf8(answer);
      int step = cut ? 1 : all.length();
      for (int i = 0; i < all.length(); i += step) {
        program.listener.output(Channel.STDOUT, all.slice(i, i + step));
        text.append(session.read().text());
      }
      program.exit(0);
      texts.add(text + session.expectEof().text());
    }
    assertThat(texts.get(1)).as("byte by byte").isEqualTo(texts.get(0));
    return texts.get(0);
  }

  @Test
  void catKeepsItsOwnCopy() {
    assertThat(textAfter("hi\r\nhi\r\n", "hi\r")).isEqualTo("hi\n");
    assertThat(textAfter("a\r\nb\r\na\r\nb\r\n", "a\r", "b\r")).isEqualTo("a\nb\n");
    assertThat(textAfter("a\r\na\r\nb\r\nb\r\n", "a\rb\r")).isEqualTo("a\nb\n");
  }

  @Test
  void aFilterThatQuotesItsInputKeepsItsCopy() {
    assertThat(textAfter("hi\r\n> hi\r\n", "hi\r")).isEqualTo("> hi\n");
  }

  @Test
  void anAnswerThatMentionsAnUnechoedLineIsNoEcho() {
    assertThat(textAfter("Hello bob\r\n", "bob\r")).isEqualTo("Hello bob\n");
    assertThat(textAfter("\r\nUser: bob\r\n", "bob\r")).isEqualTo("\nUser: bob\n");
    assertThat(textAfter("bobby\r\n", "bob\r")).isEqualTo("bobby\n");
  }

  @ParameterizedTest
  @EnumSource(names = {"HIDDEN", "SILENT"})
  void nothingIsDroppedWhereNothingEchoes(InputMode mode) {
    var program = new Scripted().then("hi\r\n$ ");
    program.mode = mode;
    var session = program.onTerminal();
    session.sendLine("hi");
    assertThat(session.expect("$ ").text()).isEqualTo("hi\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo hi\r\n",
        "echo hi \r\r\n",
        "echo hi \r\033[A\033[C\033[Ki\r\n",
        "\033[1mecho\033[0m hi\r\n\033[?2004l\r",
        "ec \rho hi\r\n",
        "echo  \rhi\r\n",
        "ech\rho hi\r\n",
        "e\becho hi\r\r\n",
        "ech \r\033[Ko\ro hi\r\n",
        "echo hi \r\r\n"
      })
  void anEchoMayBeDrawnAsLineEditorsDo(String echo) {
    assertThat(textAfter(echo + "hi\r\n", "echo hi\r")).isEqualTo("hi\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "two\r\nHi\r\ndb> one\r\n1\r\ndb> two\r\n2\r\n",
        "Hi\r\ndb> one\r\n1\r\ndb> two\r\n2\r\n",
        "one\r\ntwo\r\nHi\r\ndb> one\r\n1\r\ndb> two\r\n2\r\n",
        "Hi\r\ndb> one\r\ntwo\r\n1\r\ndb> two\r\n2\r\n",
        "one\r\nHi\r\ndb> one\r\n1\r\ndb> two\r\n2\r\n",
        "one\r\ntwo\r\nHi\r\ndb> 1\r\ndb> 2\r\n"
      })
  void typeAheadGivesTheSameTextWhoeverEchoesIt(String answer) {
    assertThat(textAfter(answer, "one\r", "two\r")).isEqualTo("Hi\ndb> 1\ndb> 2\n");
  }

  @Test
  void aLongLineMayScrollOrMakeRoomForAWideCharacter() {
    assertThat(textAfter("$ \r<s a long line\r\nout\r\n", "echo this is a long line\r"))
        .isEqualTo("$ out\n");
    assertThat(textAfter("echo 世 \033[K界\r\nout\r\n", "echo 世界\r")).isEqualTo("out\n");
  }

  @Test
  void aLineMayComeInPiecesWithCorrections() {
    assertThat(textAfter("lx\b \bs\r\nout\r\n", "l", "x", "\177", "s", "\r")).isEqualTo("out\n");
    assertThat(textAfter("$ ls\r\nout\r\n", "q", "ls\r")).isEqualTo("$ out\n");
  }

  @Test
  void keysOfAnUnfinishedLineStayVisible() {
    var session = new Scripted().then("sel").then("ect\r\n1\r\n").onTerminal();
    session.send("sel");
    session.expect("se");
    session.sendLine("ect");
    var result = session.expect("1\n");
    assertThat(result.text()).isEmpty();
    assertThat(result.bytes().text()).isEqualTo("lect\r\n");
  }

  @Test
  void halfAnEchoIsHeldBackUntilTheTimeIsUp() {
    var session = new Scripted().then("echo do").onTerminal();
    session.sendLine("echo done");
    assertThat(session.read().text()).isEmpty();
    assertThat(session.expect("do").text()).isEqualTo("echo ");
  }

  @Test
  void linesThatWereNeverEchoedDoNotHideLaterEchoes() {
    var program = new Scripted();
    var session = program.onTerminal();
    for (int i = 0; i < 20; i++) {
      session.sendLine(":w");
    }
    program.say("$ ");
    session.expect("$ ");
    session.sendLine("cat f");
    program.say("cat f\r\n:w\r\n$ ");
    assertThat(session.expect("$ ").text()).isEqualTo(":w\n");
  }
}
