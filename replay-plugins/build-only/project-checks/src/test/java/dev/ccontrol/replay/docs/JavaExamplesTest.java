package dev.ccontrol.replay.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ccontrol.replay.testing.Prerequisites;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles each Java block of README.md and docs/. A block with imports must compile as it stands.
 * Any other is classes, methods or statements, and may use the public packages and {@link #GIVEN}.
 */
class JavaExamplesTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```java\\b[^\n]*\n(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import ");
  private static final Pattern MEMBER =
      Pattern.compile("(?m)^(@\\w|(\\w+ )*(class|interface|record|void) )");

  /** Both {@code java.io} and {@code java.util.regex} share a class name with us. */
  private static final String SINGLE_IMPORTS =
      "import dev.ccontrol.replay.console.Console; import java.util.regex.Pattern;\n";

  /** What the text around an example leaves to the reader. */
  private static final String GIVEN =
      """
      Replay replay;
      Session sqlite;
      static class MyStoreProvider implements TapeStoreProvider {
        public boolean accepts(String location) { return true; }
        public TapeStore open(String location, StoreContext context) { return null; }
      }
      """;

  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES =
      COMPILER.getStandardFileManager(null, null, UTF_8);

  @TempDir static Path classes;

  @TestFactory
  List<DynamicTest> everyExampleCompiles() throws IOException {
    String imports = imports();
    var tests = new ArrayList<DynamicTest>();
    for (Path page : Manual.pages()) {
      String text = Files.readString(page);
      for (Matcher block = BLOCK.matcher(text); block.find(); ) {
        String place = page.getFileName() + ":" + text.substring(0, block.start(1)).lines().count();
        String source = wrap(block.group(1), imports);
        tests.add(dynamicTest(place, () -> assertThat(errors(source)).as(place).isEmpty()));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @Test
  void anExampleThatCallsAMissingMethodDoesNotCompile() throws IOException {
    assertThat(errors(wrap("replay.rewind();", imports()))).contains("rewind");
  }

  private static String wrap(String example, String imports) {
    if (IMPORT.matcher(example).find()) {
      return example;
    }
    String members =
        MEMBER.matcher(example).find()
            ? example
            : "void run() throws Exception {\n" + example + "}";
    return imports + "class Example {\n" + GIVEN + members + "\n}";
  }

  private static String imports() throws IOException {
    Pattern publicPackage =
        Pattern.compile(
            ".*/src/main/java/(?!.*/(?:internal|cli|standalone|starter|testing|example|bench\\w*)/)(.*)/package-info.java");
    try (Stream<Path> files = Files.walk(Prerequisites.projectRoot())) {
      Stream<String> ours =
          files
              .map(file -> publicPackage.matcher(file.toString()))
              .filter(Matcher::matches)
              .map(match -> match.group(1).replace('/', '.'));
      return Stream.concat(
              ours,
              Stream.of(
                  "java.io",
                  "java.nio.file",
                  "java.time",
                  "java.util",
                  "org.junit.jupiter.api",
                  "org.junit.jupiter.api.io",
                  "static java.nio.charset.StandardCharsets",
                  "static org.junit.jupiter.api.Assertions"))
          .map(name -> "import " + name + ".*;")
          .collect(joining("\n", "", SINGLE_IMPORTS));
    }
  }

  private static String errors(String source) {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("string:/Example.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }

          @Override
          public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
          }
        };
    var errors = new StringWriter();
    List<String> options = List.of("-proc:none", "--release", "17", "-d", classes.toString());
    COMPILER.getTask(errors, FILES, null, options, null, List.of(file)).call();
    return errors.toString();
  }
}
