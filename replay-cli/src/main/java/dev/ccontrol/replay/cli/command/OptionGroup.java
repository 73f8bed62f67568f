package dev.ccontrol.replay.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Declares options and operands as fields, in the order of the help. picocli's annotations are not
 * used for them, since reading those would take a fifth of a short run.
 */
public abstract class OptionGroup {
  static final String UNTITLED = "Options";

  private final String title;
  private final List<Arg<?>> args = new ArrayList<>();
  private final List<OptionGroup> included = new ArrayList<>();

  /** Creates a group whose options stand among the command's own in the help. */
  protected OptionGroup() {
    this(UNTITLED);
  }

  /** Creates a group whose options stand under a title, such as {@code Matching}. */
  protected OptionGroup(String title) {
    this.title = title;
  }

  /** Declares an option without a value. It also takes {@code =true} and {@code =false}. */
  protected final Arg<Boolean> flag(String name, String description) {
    return declare(new Arg<Boolean>(List.of(name), "", description, boolean.class, boolean.class))
        .byDefault(false);
  }

  /** Declares an option with a value. If it is given twice, the last counts. */
  protected final <T> Arg<T> option(String name, String label, Class<T> type, String description) {
    return declare(new Arg<>(List.of(name), label, description, type, type));
  }

  /** Declares an option that collects a value each time it is given. */
  protected final <T> Arg<List<T>> repeated(
      String name, String label, Class<T> type, String description) {
    return declare(new Arg<List<T>>(List.of(name), label, description, List.class, type))
        .byDefault(List.of());
  }

  /** Declares an option that collects a {@code NAME=VALUE} each time it is given. */
  protected final Arg<Map<String, String>> pairs(String name, String description) {
    return declare(
            new Arg<Map<String, String>>(
                List.of(name), "NAME=VALUE", description, Map.class, String.class, String.class))
        .byDefault(Map.of());
  }

  /** Declares the next operand. */
  protected final <T> Arg<T> operand(String label, Class<T> type, String description) {
    return declare(new Arg<>(List.of(), label, description, type, type));
  }

  /** Declares all the remaining operands. */
  protected final Arg<List<String>> operands(String label, String description) {
    return declare(new Arg<List<String>>(List.of(), label, description, List.class, String.class))
        .byDefault(List.of());
  }

  /** Adds another group's declarations after this one's. */
  protected final <G extends OptionGroup> G include(G group) {
    included.add(group);
    return group;
  }

  private <T> Arg<T> declare(Arg<T> arg) {
    args.add(arg);
    return arg;
  }

  final String title() {
    return title;
  }

  final List<Arg<?>> declared() {
    return args;
  }

  final List<OptionGroup> included() {
    return included;
  }
}
