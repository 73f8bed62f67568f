package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ccontrol.replay.junit.UseTapes;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UseTapes(programs = "deployer")
class DeployerTest {
  @Test
  void readsTheVersion() throws Exception {
    assertEquals("deployer 1.2", new Deployer().version());
  }

  @Test
  void rendersAFile(@TempDir Path folder) throws Exception {
    assertEquals("replicas: 3\n", new Deployer().render(3, folder.resolve("app.yaml")));
  }
}
