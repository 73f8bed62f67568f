package dev.ccontrol.replay.cli.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class LambdaCompilerTest {
  /** Has each kind of lambda and method reference. */
  public static final class Sample implements Supplier<List<Object>> {
    private String secret(long big, String text) {
      return big + text;
    }

    @Override
    public List<Object> get() {
      long big = 1L << 40;
      var results = new ArrayList<Object>();
      Function<String, String> capturing = text -> secret(big, text);
      Consumer<Object> droppingItsResult = results::add;
      Function<String, StringBuilder> constructor = StringBuilder::new;
      Function<String, String> unbound = String::strip;
      LongUnaryOperator primitive = Math::negateExact;
      Function<String, Integer> boxing = String::length;
      droppingItsResult.accept(capturing.apply("!"));
      results.add(constructor.apply("ab").reverse().toString());
      results.add(unbound.apply(" c "));
      results.add(primitive.applyAsLong(big));
      results.add(boxing.apply("four"));
      return results;
    }
  }

  @Test
  void compiledLambdasGiveTheSameResults() throws Exception {
    Map<String, byte[]> classes;
    try (InputStream in = Sample.class.getResourceAsStream("LambdaCompilerTest$Sample.class")) {
      classes = LambdaCompiler.compile(in.readAllBytes());
    }
    assertThat(classes).as("the class, and all its lambdas but the one that boxes").hasSize(6);
    var loader =
        new ClassLoader(null) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name.replace('.', '/'));
            if (bytes == null) {
              throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
          }
        };
    var compiled =
        (Supplier<?>) loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
    assertThat(compiled.get()).isEqualTo(new Sample().get());
  }
}
