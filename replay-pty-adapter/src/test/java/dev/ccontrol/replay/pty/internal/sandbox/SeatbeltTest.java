package dev.ccontrol.replay.pty.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ccontrol.replay.pty.internal.Run;
import dev.ccontrol.replay.spi.SandboxRules;
import dev.ccontrol.replay.transport.TransportFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SeatbeltTest {
  private static final List<Path> NONE = List.of();

  private static String profile(SandboxRules rules) {
    return SeatbeltProfile.of(rules);
  }

  @Test
  void nothingIsWritableAndThereIsNoNetworkUnlessAllowed() {
    assertThat(profile(SandboxProbe.NOTHING_ALLOWED))
        .startsWith("(version 1)\n(deny default)\n")
        .doesNotContain("file-write*", "network");
    assertThat(profile(new SandboxRules(NONE, NONE, NONE, true)))
        .contains("(allow network-outbound (remote ip)");
  }

  @Test
  void homebrewsLibrariesCanBeLoadedButItsDataCannotBeRead() {
    String read = "(allow file-read* file-map-executable process-exec (subpath ";
    assertThat(profile(SandboxProbe.NOTHING_ALLOWED))
        .contains(
            read + "\"/usr\"))",
            read + "\"/opt/homebrew/opt\"))",
            read + "\"/opt/homebrew/Cellar\"))",
            "(allow file-read-metadata (literal \"/opt/homebrew\"))")
        .doesNotContain("(subpath \"/opt/homebrew\")", "homebrew/var", "homebrew/etc");
  }

  @Test
  void pathsAreGrantedWhereTheyLeadAndStayText(@TempDir Path temporary) throws IOException {
    Path folder = temporary.toRealPath();
    Path data = Files.createDirectory(folder.resolve("data"));
    Path link = Files.createSymbolicLink(folder.resolve("link"), data);
    Path out = Files.createDirectory(folder.resolve("a\") (allow default) \\"));
    Path tool = Files.createFile(folder.resolve("tool"));
    String read = "(allow file-read* file-map-executable process-exec ";
    assertThat(profile(new SandboxRules(List.of(link), List.of(out), List.of(tool), false)).lines())
        .contains(
            read + "(subpath \"" + data + "\"))",
            read + "(literal \"" + tool + "\"))",
            read + "file-write* (subpath \"" + folder + "/a\\\") (allow default) \\\\\"))",
            "(allow file-read-metadata (literal \"" + link + "\"))",
            "(allow file-read-metadata (literal \"" + folder + "\"))")
        .filteredOn(line -> line.contains("file-write*"))
        .hasSize(1);
  }

  @Test
  void protectedPathsAndTheWayToThemAreDeniedAfterTheGrants(@TempDir Path temporary)
      throws IOException {
    Path folder = temporary.toRealPath();
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("out"));
    List<Path> protect = List.of(link.resolve("base"), Path.of("/elsewhere"));

    assertThat(
            profile(new SandboxRules(NONE, List.of(folder), NONE, false, protect, false, false))
                .lines())
        .endsWith(
            "(deny file-write-create file-write-unlink (literal \"" + link + "\"))",
            "(deny file-write-create file-write-unlink (literal \"" + folder + "/out\"))",
            "(deny file-write* (subpath \"" + folder + "/out/base\"))");
  }

  @Test
  @DisabledOnOs(OS.MAC)
  void withoutSandboxExecTheProgramDoesNotRun(@TempDir Path folder) {
    TransportFactory confined = new Seatbelt().confine(SandboxProbe.NOTHING_ALLOWED);
    assertThatThrownBy(() -> new Run(confined, Run.sh("touch ran").withCwd(folder)))
        .hasMessageStartingWith("E_SANDBOX_UNAVAILABLE");
    assertThat(folder).isEmptyDirectory();
  }
}
