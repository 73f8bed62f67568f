package dev.ccontrol.replay.internal.terminal;

import static dev.ccontrol.replay.internal.terminal.TinyTerminal.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ccontrol.replay.text.Bytes;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplySplitterTest {
  private final ReplySplitter splitter = new ReplySplitter();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "^[12;40R",
        "^[1;1R",
        "^[?12;40;1R",
        "^[0n",
        "^[?997;1n",
        "^[?64;1;2c",
        "^[>41;390;0c",
        "^[?2026;2$y",
        "^[8;24;80t",
        "^[?1u",
        "^[I",
        "^[O",
        "^]11;rgb:0000/0000/0000\007",
        "^]4;1;rgb:cd/00/00^\\",
        "^P>|tmux 3.3a^\\",
        "^P1+r544e=787465726d^\\",
        "^P1$r0m^\\",
        "^P!|00000000^\\",
        "^_Gi=1;OK^\\"
      })
  void findsAReplyBetweenKeysWhereverItIsCutAfterItsOpening(String reply) {
    for (int cut = 3; cut <= reply.length(); cut++) {
      assertThat(split("a" + reply.substring(0, cut)) + split(reply.substring(cut) + "b"))
          .isEqualTo("a<" + reply + ">b");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ls\r",
        "^",
        "^^",
        "^[",
        "^]",
        "^P",
        "^x",
        "^[A",
        "^[1;5C",
        "^[15~",
        "^OR",
        "^[1;2R",
        "^[97;5u",
        "^[<0;3;4M",
        "^]1;a\r"
      })
  void passesKeysOnAtOnce(String keys) {
    assertThat(split(keys)).isEqualTo(keys);
  }

  @Test
  void shiftF3IsACursorReportOnlyWhileOneIsDue() {
    splitter.sawOutput(bytes("^[6"));
    splitter.sawOutput(bytes("n"));
    assertThat(split("^[1;2R^[1;2R")).isEqualTo("<^[1;2R>^[1;2R");
  }

  @Test
  void escapeKeyIsNotHeldEvenWhileAReplyIsDue() {
    splitter.sawOutput(bytes("^[6n"));
    assertThat(split("^")).isEqualTo("^");
  }

  @Test
  void bareOpeningIsHeldWhileRepliesAreComingIn() {
    splitter.sawOutput(bytes("^[6n"));
    assertThat(split("^[")).isEmpty();
    assertThat(split("2;2R^]")).isEqualTo("<^[2;2R>");
    assertThat(split("11;rgb:0/0/0\007")).isEqualTo("<^]11;rgb:0/0/0\007>");
  }

  @Test
  void heldBytesThatTurnOutToBeKeysAreNotLost() {
    assertThat(split("^[1;")).isEmpty();
    assertThat(split("5A^[1")).isEqualTo("^[1;5A");
    var rest = new ArrayList<Bytes>();
    splitter.flush(rest::add);
    assertThat(rest).containsExactly(bytes("^[1"));
  }

  @Test
  void endlessStringIsNotHeldForEver() {
    String endless = "^]11;" + "x".repeat(ReplySplitter.MAX_REPLY_BYTES);
    assertThat(split(endless.substring(0, 100)) + split(endless.substring(100))).isEqualTo(endless);
  }

  @Test
  void pastedTextIsAllKeys() {
    assertThat(split("^[20") + split("0~^[0n^") + split("[201~") + split("^[0n"))
        .isEqualTo("^[200~^[0n^[201~<^[0n>");
  }

  /** Returns what came out, with each reply in angle brackets. */
  private String split(String input) {
    var seen = new StringBuilder();
    splitter.split(
        bytes(input),
        keys -> seen.append(TinyTerminal.text(keys)),
        reply -> seen.append('<').append(TinyTerminal.text(reply)).append('>'));
    return seen.toString();
  }
}
