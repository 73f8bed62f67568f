package dev.ccontrol.replay.screen;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * How a cell is drawn.
 *
 * @param foreground the text's colour as the program set it; {@link Attribute#INVERSE} swaps
 *     nothing here
 * @param background the colour behind the text
 * @param attributes everything else
 */
public record Style(Color foreground, Color background, Set<Attribute> attributes) {
  /** Default colours and no attributes. */
  public static final Style DEFAULT = new Style(Color.DEFAULT, Color.DEFAULT, Set.of());

  /** A way of drawing text. Later releases may add more. */
  public enum Attribute {
    /** Heavier or brighter. */
    BOLD,
    /** Dimmer. */
    FAINT,
    /** Slanted. */
    ITALIC,
    /** Underlined in any shape. */
    UNDERLINE,
    /** Blinking at any rate. */
    BLINK,
    /** Foreground and background are drawn swapped. */
    INVERSE,
    /** Not drawn, though still part of the row's text. */
    HIDDEN,
    /** Crossed out. */
    STRIKETHROUGH
  }

  /** Copies the attributes, which then iterate in the order of their declaration. */
  public Style {
    attributes =
        attributes.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(attributes));
  }

  /** Returns whether an attribute is on. */
  public boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }
}
