package dev.ccontrol.replay.internal.cursor;

import dev.ccontrol.replay.internal.index.Node;
import dev.ccontrol.replay.internal.template.Wildcards;
import dev.ccontrol.replay.text.Bytes;

/** One way in which the input since a position may yet turn out to be a recorded one. */
sealed interface Attempt {
  Position from();

  /** A line, judged at its end. */
  record Line(Position from) implements Attempt {}

  /** Exactly these bytes. */
  record Raw(Position from, Node target, Bytes expected) implements Attempt {}

  /** Bytes that hold a secret of unknown length. */
  record Masked(Position from, Node target, Wildcards pattern) implements Attempt {}

  /** On pipes, any block of text that a loose rule accepts. */
  record Loose(Position from) implements Attempt {}
}
