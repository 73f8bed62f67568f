package example;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;

/** Application code that uses its own Guava and Jackson. */
public class Inventory {
  public String describe(String version) throws IOException {
    return new ObjectMapper().writeValueAsString(ImmutableMap.of("version", version));
  }
}
