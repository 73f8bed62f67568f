package dev.ccontrol.replay.cli.command;

import dev.ccontrol.replay.text.OsText;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How the values of options are spelled. */
public final class OptionValues {
  private OptionValues() {}

  /** Returns the spellings of an enum's constants that help and completion show. */
  public static List<String> spellings(Class<?> type) {
    var names = new ArrayList<String>();
    for (Object constant : type.getEnumConstants()) {
      names.add(((Enum<?>) constant).name().toLowerCase(Locale.ROOT));
    }
    return names;
  }

  /** Returns our converter for a type, or none if picocli's own will do. */
  static ITypeConverter<?>[] converters(Class<?> type) {
    return type.isEnum() || type == Pattern.class
        ? new ITypeConverter<?>[] {new Converter(type)}
        : new ITypeConverter<?>[0];
  }

  private static <T> T constant(Class<T> type, String text) {
    T constant = constantOrNull(type, text);
    if (constant == null) {
      throw new TypeConversionException(
          "'" + text + "' is not one of " + String.join(", ", spellings(type)));
    }
    return constant;
  }

  private static <T> @Nullable T constantOrNull(Class<T> type, String text) {
    int index = spellings(type).indexOf(text.toLowerCase(Locale.ROOT).replace('-', '_'));
    return index < 0 ? null : type.getEnumConstants()[index];
  }

  /** Converts a word that is certainly a valid text, path or mode. Returns null for any other. */
  static @Nullable Object plain(Class<?> type, String word) {
    if (word.isEmpty() || word.startsWith("-") || !OsText.encode(word).isUtf8()) {
      return null;
    }
    if (type.isEnum()) {
      return constantOrNull(type, word);
    }
    try {
      return type == Path.class ? Path.of(word) : type == String.class ? word : null;
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /** The message leaves the pattern out, since one given to {@code --redact} may spell a secret. */
  private static Pattern regex(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new TypeConversionException(
          "not a regular expression: "
              + e.getDescription()
              + " near character "
              + (e.getIndex() + 1));
    }
  }

  /**
   * This is a record because a lambda would keep picocli's own converters out of the class-data
   * archive.
   */
  private record Converter(Class<?> type) implements ITypeConverter<Object> {
    @Override
    public Object convert(String text) {
      return type.isEnum() ? constant(type, text) : regex(text);
    }
  }
}
