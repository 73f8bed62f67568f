package dev.ccontrol.replay.cli.command;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual command line of a command that runs a program: long options with simple values,
 * then the program and its arguments. It exists because starting picocli takes a sixth of a short
 * run. Everything else, and so all help and every error, is left to picocli.
 */
final class PlainCommandLine {
  private final List<Arg<?>> declared;
  private final Map<Arg<?>, Object> values = new HashMap<>();

  private PlainCommandLine(List<Arg<?>> declared) {
    this.declared = declared;
  }

  /** Gives a command's options their values, or changes nothing and returns false. */
  static boolean parse(OptionGroup command, List<String> words) {
    var line = new PlainCommandLine(command.declared());
    var rest = new ArrayDeque<>(words);
    while (!rest.isEmpty() && rest.element().startsWith("-")) {
      String word = rest.remove();
      if (word.equals("--")) {
        break;
      }
      if (!line.readOption(word, rest)) {
        return false;
      }
    }
    if (!line.readOperands(rest)) {
      return false;
    }
    for (Map.Entry<Arg<?>, Object> each : line.values.entrySet()) {
      each.getKey().set(each.getValue());
    }
    return true;
  }

  private boolean readOption(String word, Deque<String> rest) {
    int equals = word.indexOf('=');
    Arg<?> option = named(equals < 0 ? word : word.substring(0, equals));
    if (option == null) {
      return false;
    }
    if (option.type() == boolean.class) {
      values.put(option, true);
      return equals < 0;
    }
    String text = equals < 0 ? rest.poll() : word.substring(equals + 1);
    Object value = text == null ? null : option.plainValue(text);
    if (value != null && option.type() == List.class) {
      var all = new ArrayList<Object>((List<?>) values.getOrDefault(option, List.of()));
      all.add(value);
      value = all;
    }
    if (value != null) {
      values.put(option, value);
    }
    return value != null;
  }

  private @Nullable Arg<?> named(String name) {
    for (Arg<?> arg : declared) {
      // The dispatcher asks picocli whether --debug was given.
      if (arg.names().contains(name) && name.startsWith("--") && !name.equals("--debug")) {
        return arg;
      }
    }
    return null;
  }

  /** Returns whether the command takes a program and its arguments, and lacks nothing. */
  private boolean readOperands(Deque<String> rest) {
    var operands = new ArrayList<Arg<?>>();
    for (Arg<?> arg : declared) {
      if (arg.names().isEmpty()) {
        operands.add(arg);
      } else if (arg.isRequired() && !values.containsKey(arg)) {
        return false;
      }
    }
    if (rest.isEmpty()
        || operands.size() != 2
        || !operands.get(0).endsOptions()
        || operands.get(0).type() != String.class
        || operands.get(1).type() != List.class) {
      return false;
    }
    values.put(operands.get(0), rest.remove());
    if (!rest.isEmpty()) {
      values.put(operands.get(1), new ArrayList<>(rest));
    }
    return !rest.isEmpty() || !operands.get(1).isRequired();
  }
}
