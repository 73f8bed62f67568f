package dev.ccontrol.replay.cli.command;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.ReplayBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** An option or operand that an {@link OptionGroup} declares, and its value once it is parsed. */
public final class Arg<T> {
  private final String title;
  private final List<String> names;
  private final String label;
  private final String description;
  private final Class<?> type;
  private final Class<?>[] elementTypes;
  private boolean required;
  private boolean commaSeparated;
  private boolean anyWord;
  private boolean hidden;
  private boolean endsOptions;
  private boolean setsBuilder;
  private @Nullable BuilderSetter setter;
  private @Nullable T fallback;
  private @Nullable ArgSpec spec;

  /** The title is that of its section in the help. An operand has no names. */
  Arg(
      String title,
      List<String> names,
      String label,
      String description,
      Class<?> type,
      Class<?>... elements) {
    this.title = title;
    this.names = new ArrayList<>(names);
    this.label = label;
    this.description = description;
    this.type = type;
    this.elementTypes = elements;
  }

  String name() {
    return names.isEmpty() ? label : names.get(0);
  }

  /** Gives an option a second name. */
  public Arg<T> orNamed(String name) {
    names.add(name);
    return this;
  }

  /** Makes it a usage error to leave this out. */
  public Arg<T> required() {
    required = true;
    return this;
  }

  /** Leaves an option out of the help and of completion. */
  public Arg<T> hidden() {
    hidden = true;
    return this;
  }

  /** Sets the value that this has when it is not given. */
  public Arg<T> byDefault(T value) {
    fallback = value;
    return this;
  }

  /** Lets a repeated option take the next word even if that is the name of another option. */
  public Arg<T> takingAnyWord() {
    anyWord = true;
    return this;
  }

  /** Lets a repeated option also take several values with commas between them. */
  public Arg<T> splitAtCommas() {
    commaSeparated = true;
    return this;
  }

  /** Makes an operand the start of a program's command line, so that no option of ours follows. */
  public Arg<T> endingOptions() {
    endsOptions = true;
    return this;
  }

  /**
   * Passes an option's value to the builder's method of the same name; see {@link BuilderSetter}.
   */
  public Arg<T> passedToBuilder() {
    setsBuilder = true;
    return this;
  }

  void applyTo(ReplayBuilder builder) {
    if (setter != null && given()) {
      setter.set(builder, value());
    }
  }

  /** Returns whether this was given on the command line. */
  public boolean given() {
    return parsed() != null;
  }

  /** Returns the value, which must have been given or have a default. */
  public T value() {
    return requireNonNull(orNull());
  }

  /** Returns the value, or null if it was not given and has no default. */
  public @Nullable T orNull() {
    T parsed = parsed();
    return parsed != null ? parsed : fallback;
  }

  private @Nullable T parsed() {
    return spec == null ? null : spec.getValue();
  }

  /**
   * Returns whether the parser needs this to read these words. It always needs a short option,
   * which may be part of a cluster such as {@code -vo}.
   */
  boolean matters(List<String> words) {
    if (required || names.isEmpty()) {
      return true;
    }
    for (String name : names) {
      for (String word : words) {
        if (name.length() == 2 || word.startsWith(name)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Adds this to picocli's model. */
  void addTo(CommandSpec command) {
    spec = names.isEmpty() ? operand(command.positionalParameters().size()) : option();
    command.add(spec);
    // The help adds every option, so its test finds one that has no such method.
    setter = setsBuilder ? BuilderSetter.of(names.get(0), elementTypes[0]) : null;
    if (endsOptions) {
      command.parser().stopAtPositional(true);
    }
  }

  private OptionSpec option() {
    OptionSpec.Builder option =
        OptionSpec.builder(names.toArray(new String[0]))
            .userObject(title)
            .paramLabel(label)
            .description(description)
            .type(type)
            .auxiliaryTypes(elementTypes)
            .converters(OptionValues.converters(elementTypes[0]))
            .hidden(hidden)
            .required(required);
    if (commaSeparated) {
      option.splitRegex(",").hideParamSyntax(true);
    }
    if (anyWord) {
      option.parameterConsumer(new AnyWord());
    }
    return option.build();
  }

  private PositionalParamSpec operand(int index) {
    String orMore = type == List.class ? "..*" : "";
    return PositionalParamSpec.builder()
        .index(index + orMore)
        .arity((required ? "1" : "0") + (orMore.isEmpty() ? "..1" : orMore))
        .required(required)
        .paramLabel(label)
        .description(description)
        .type(type)
        .auxiliaryTypes(elementTypes)
        .converters(OptionValues.converters(elementTypes[0]))
        .build();
  }

  private final class AnyWord implements IParameterConsumer {
    private final List<String> taken = new ArrayList<>();

    @Override
    public void consumeParameters(Stack<String> words, ArgSpec option, CommandSpec command) {
      if (words.isEmpty()) {
        throw new ParameterException(command.commandLine(), names.get(0) + " needs a " + label);
      }
      taken.add(words.pop());
      option.setValue(taken);
    }
  }
}
