package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Application code that knows nothing of ccontrol. */
public final class Deployer {
  public static void main(String[] args) throws IOException {
    System.out.println(new Deployer().version());
  }

  public String version() throws IOException {
    return new ProcessBuilder("deployer", "version").start().inputReader().readLine();
  }

  public String render(int replicas, Path file) throws IOException, InterruptedException {
    Runtime.getRuntime()
        .exec(new String[] {"deployer", "render", String.valueOf(replicas), file.toString()})
        .waitFor();
    return Files.readString(file);
  }
}
