package dev.ccontrol.replay.cli.command;

/** A picocli mixin whose options stand under a title of their own in the help. */
public interface OptionGroup {
  /** Returns the title, such as {@code Matching}. */
  String title();
}
