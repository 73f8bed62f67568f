package dev.ccontrol.replay.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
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
    List<String> names = spellings(type);
    int index = names.indexOf(text.toLowerCase(Locale.ROOT).replace('-', '_'));
    if (index < 0) {
      throw new TypeConversionException("'" + text + "' is not one of " + String.join(", ", names));
    }
    return type.getEnumConstants()[index];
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
