package dev.ccontrol.replay.cli.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTextTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Commands:\n  add N   put one in\n  list    show all\n  quit    leave",
        "add <item> - put one in\nlist - show all\nquit - leave",
        "add, a -- Put one in.\nlist -- Show all.\nquit, q -- Leave.",
        "add: put one in\nlist: show all\nquit: leave\nnote: that is all",
        "Available commands: add ITEM, list and quit.\n",
        "commands: add ITEM list quit",
        "add N | list | quit",
        "Commands:\n  add N\n  list\n  quit",
        "Documented commands (type help <topic>):\n========\nadd  list  quit\n\n"
      })
  void commandsAreReadFromTheUsualLayouts(String help) {
    assertThat(HelpText.names(HelpText.commands(help))).containsExactly("add", "list", "quit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Type help() for interactive help, or help(object) for help about object.",
        "to get help on writing programs and using modules.  To quit this\nreturn to the interpreter, just type \"quit\".  Or not.",
        "error: unknown command\nusage: tool FILE",
        "help\nhelp"
      })
  void proseListsNoCommands(String text) {
    assertThat(HelpText.commands(text)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "j/k move  a add item  q quit",
        "j: down | k: up | a: add | q: quit",
        "[j] down [k] up [a]dd (q)uit",
        "keys: j=down, k=up, a=add, q=quit",
        "  j    Go down.\n  k    Go up.\n  a - add one\nPress q to quit"
      })
  void keysAreReadFromTheUsualLayouts(String screen) {
    assertThat(HelpText.names(HelpText.keys(screen))).containsExactly("j", "k", "a", "q");
  }

  @Test
  void controlKeysAreReadFromACrowdedBar() {
    assertThat(HelpText.names(HelpText.keys("^G Help   ^O Write Out ^W Where Is  ^K Cut")))
        .containsExactly("Ctrl+G", "Ctrl+O", "Ctrl+W", "Ctrl+K");
  }

  @Test
  void proseAndCountsExplainNoKeys() {
    assertThat(HelpText.keys("a line of text that goes on\n3 items\nto go left,     h   l"))
        .isEmpty();
  }

  @Test
  void aCommandIsUsedWithEachOfItsChoices() {
    assertThat(HelpText.uses(new HelpText.Entry("mode", List.of("fast|safe", "<level>"), "")))
        .containsExactly("mode fast 1", "mode safe 1");
  }
}
