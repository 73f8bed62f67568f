package dev.ccontrol.replay.cli.command;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Declares options and operands, in the order of the help. One that only passes its value to the
 * builder says so with {@link Arg#passedToBuilder}; any other is kept in a field. picocli's
 * annotations are not used, since reading those would take a fifth of a short run.
 */
public abstract class OptionGroup {
  static final String UNTITLED = "Options";

  private String title;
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

  /**
   * Puts the options that are declared next under a title in the help, such as {@code Matching}.
   */
  protected final void section(String name) {
    title = name;
  }

  /**
   * Applies the options that are not simply {@linkplain Arg#passedToBuilder passed to the builder}.
   */
  protected void configure(ReplayBuilder builder, PrintWriter err) {}

  /** Returns the error for options or operands that cannot be used as they were given. */
  protected static ReplayException misuse(String problem) {
    return new ReplayException(ErrorCode.E_CLI_INVALID_ARG, problem);
  }

  /** Declares an option without a value. It also takes {@code =true} and {@code =false}. */
  protected final Arg<Boolean> flag(String name, String description) {
    return declare(
            new Arg<Boolean>(title, List.of(name), "", description, boolean.class, boolean.class))
        .byDefault(false);
  }

  /** Declares an option with a value. If it is given twice, the last counts. */
  protected final <T> Arg<T> option(String name, String label, Class<T> type, String description) {
    return declare(new Arg<>(title, List.of(name), label, description, type, type));
  }

  /** Declares an option that collects a value each time it is given. */
  protected final <T> Arg<List<T>> repeated(
      String name, String label, Class<T> type, String description) {
    return declare(new Arg<List<T>>(title, List.of(name), label, description, List.class, type))
        .byDefault(List.of());
  }

  /** Declares an option that collects a {@code NAME=VALUE} each time it is given. */
  protected final Arg<Map<String, String>> pairs(String name, String description) {
    return declare(
            new Arg<Map<String, String>>(
                title,
                List.of(name),
                "NAME=VALUE",
                description,
                Map.class,
                String.class,
                String.class))
        .byDefault(Map.of());
  }

  /** Declares the next operand. */
  protected final <T> Arg<T> operand(String label, Class<T> type, String description) {
    return declare(new Arg<>(title, List.of(), label, description, type, type));
  }

  /** Declares all the remaining operands. */
  protected final Arg<List<String>> operands(String label, String description) {
    return declare(
            new Arg<List<String>>(title, List.of(), label, description, List.class, String.class))
        .byDefault(List.of());
  }

  /** Declares here all that another group has declared. */
  protected final <G extends OptionGroup> G include(G group) {
    args.addAll(group.declared());
    included.add(group);
    return group;
  }

  /** Returns the name of the first option of this group that was given, or null. */
  protected final @Nullable String firstGiven() {
    for (Arg<?> arg : args) {
      if (arg.given()) {
        return arg.name();
      }
    }
    return null;
  }

  private <T> Arg<T> declare(Arg<T> arg) {
    args.add(arg);
    return arg;
  }

  final List<Arg<?>> declared() {
    return args;
  }

  final void configureAll(ReplayBuilder builder, PrintWriter err) {
    configure(builder, err);
    for (OptionGroup group : included) {
      group.configureAll(builder, err);
    }
  }
}
