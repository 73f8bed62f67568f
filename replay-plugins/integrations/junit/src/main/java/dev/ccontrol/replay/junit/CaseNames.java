package dev.ccontrol.replay.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Names the cases of one parameterized test after their arguments, so that a case keeps its tapes
 * when others are added or moved. Thread-safe.
 *
 * <p>The arguments are read from the display name, which is all that every version of JUnit shows
 * before a test begins. What differs between versions and compilers is taken out of it.
 */
final class CaseNames {
  private static final int READABLE_LENGTH = 48;
  private static final String DEFAULT_PATTERN = "[{index}] {arguments}";
  private static final Pattern SHOWS_ARGUMENTS = Pattern.compile("\\{(\\d|argument)");

  /** What {@code Object.toString} prints, which is different in each run. */
  private static final Pattern IDENTITY =
      Pattern.compile("(, )?[\\w.$/\\[;]*[\\w;]@[0-9a-f]{4,8}(?![\\w.-])");

  private static final Pattern PLAIN = Pattern.compile("[a-z0-9]{1,19}(, [a-z0-9]{1,19})*");

  /**
   * For each template of a parallel run, the cases that JUnit has made and that have no name yet.
   */
  private static final Map<String, Queue<Map.Entry<String, String>>> ANNOUNCED =
      new ConcurrentHashMap<>();

  private final String template;
  private final String pattern;
  private final UnaryOperator<String> asStored;
  private final List<String> parameters = new ArrayList<>();
  private final Map<String, String> byId = new HashMap<>();
  private final Map<String, Integer> occurrences = new HashMap<>();

  private CaseNames(ExtensionContext template, String pattern, UnaryOperator<String> asStored) {
    this.asStored = asStored;
    this.template = template.getUniqueId();
    this.pattern =
        pattern.equals("{default_display_name}")
            ? template
                .getConfigurationParameter("junit.jupiter.params.displayname.default")
                .orElse(DEFAULT_PATTERN)
            : pattern;
    AnnotatedElement element = template.getElement().orElseThrow();
    Executable[] takers =
        element instanceof Class<?> type
            ? type.getDeclaredConstructors()
            : new Executable[] {(Executable) element};
    Stream.of(takers)
        .flatMap(taker -> Stream.of(taker.getParameters()))
        .map(Parameter::getName)
        .forEach(parameters::add);
  }

  /**
   * Returns the folder for an invocation of a template; empty if the template is not parameterized.
   */
  static Optional<String> of(ExtensionContext invocation, UnaryOperator<String> asStored) {
    ExtensionContext template = invocation.getParent().orElseThrow();
    return template
        .getElement()
        .flatMap(element -> namePattern(element, new HashSet<>()))
        .map(
            pattern ->
                template
                    .getStore(ExtensionContext.Namespace.create(CaseNames.class))
                    .getOrComputeIfAbsent(
                        template.getUniqueId(),
                        key -> new CaseNames(template, pattern, asStored),
                        CaseNames.class)
                    .name(invocation.getUniqueId(), invocation.getDisplayName()));
  }

  /** Tells of a case in the order in which JUnit makes them, which a parallel run does not keep. */
  static void announce(String template, String id, String displayName) {
    if (TestIdentity.invocationNumber(id).isPresent()) {
      ANNOUNCED
          .computeIfAbsent(template, key -> new ConcurrentLinkedQueue<>())
          .add(Map.entry(id, displayName));
    }
  }

  static void forget(String template) {
    ANNOUNCED.remove(template);
  }

  /** Goes by the annotations' names, since a project need not have junit-jupiter-params. */
  private static Optional<String> namePattern(AnnotatedElement element, Set<Class<?>> seen) {
    for (Annotation annotation : element.getAnnotations()) {
      Class<?> type = annotation.annotationType();
      if (type.getName().matches("org\\.junit\\.jupiter\\.params\\.Parameterized(Test|Class)")) {
        return ReflectionSupport.findMethod(type, "name")
            .map(name -> (String) ReflectionSupport.invokeMethod(name, annotation));
      }
      Optional<String> inner = seen.add(type) ? namePattern(type, seen) : Optional.empty();
      if (inner.isPresent()) {
        return inner;
      }
    }
    return Optional.empty();
  }

  private synchronized String name(String id, String displayName) {
    Queue<Map.Entry<String, String>> earlier = ANNOUNCED.getOrDefault(template, new ArrayDeque<>());
    for (var next = earlier.poll(); next != null; next = earlier.poll()) {
      assign(next.getKey(), next.getValue());
    }
    return assign(id, displayName);
  }

  private String assign(String id, String displayName) {
    return byId.computeIfAbsent(
        id,
        key -> {
          String number = TestIdentity.invocationNumber(id).orElseThrow();
          String arguments = arguments(displayName, number);
          String known = IDENTITY.matcher(arguments).replaceAll("");
          if (!SHOWS_ARGUMENTS.matcher(pattern).find()
              || (known.isEmpty() && !arguments.isEmpty() && !arguments.startsWith(","))) {
            return "case." + number;
          }
          String name = "case-" + folderName(asStored.apply(known));
          int occurrence = occurrences.merge(name, 1, Integer::sum);
          return occurrence == 1 ? name : name + "." + occurrence;
        });
  }

  private String arguments(String displayName, String number) {
    String text = displayName;
    if (pattern.contains("{index}")) {
      int firstArgument =
          SHOWS_ARGUMENTS
              .matcher(pattern)
              .results()
              .mapToInt(each -> each.start())
              .findFirst()
              .orElse(pattern.length());
      String skipped = pattern.indexOf("{index}") < firstArgument ? "(.*?)" : "(.*)";
      text =
          text.replaceFirst(
              "(?s)^" + skipped + "\\[?(?<![\\d\\[])\\[?" + number + "(?!\\d)]?:? ?", "$1");
    }
    for (String parameter : parameters) {
      text = text.replaceFirst("(?<!\\w)" + Pattern.quote(parameter) + " ?= ?", "");
    }
    // JUnit 6 quotes and escapes text, and JUnit 5 has several ways to show a control character.
    return text.replace("\\\\", "\\")
        .replaceAll("\\\\[nrt]|<CR>|<LF>|[\\p{Cntrl}\\uFFFD]", " ")
        .replaceAll("\\\\?[\"']", "");
  }

  /**
   * A checksum tells apart the arguments that the readable part does not, also where the file
   * system ignores case.
   */
  private static String folderName(String arguments) {
    // A long word may be a key, which does not belong in a path.
    String readable =
        arguments
            .replaceAll("[A-Za-z0-9]{20,}", "")
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    if (PLAIN.matcher(arguments).matches() && readable.length() <= READABLE_LENGTH) {
      return readable;
    }
    var checksum = new CRC32();
    checksum.update(arguments.getBytes(UTF_8));
    return readable.substring(0, Math.min(readable.length(), READABLE_LENGTH))
        + "_%06x".formatted(checksum.getValue() & 0xffffff);
  }
}
