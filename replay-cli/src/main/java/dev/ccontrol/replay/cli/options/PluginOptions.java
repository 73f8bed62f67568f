package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** Where plugins are found, and which are used. Part of {@link StoreOptions}. */
public final class PluginOptions implements OptionGroup {
  /** What the distribution's folder starts with. The jar is on the classpath already. */
  private static final Set<String> SHIPPED = Set.of("README.txt", "store-jdbc.jar");

  @Option(
      names = "--plugins",
      paramLabel = "DIR",
      description = "Also load the plugins in this folder's jars.")
  private List<Path> folders = new ArrayList<>();

  @Option(
      names = "--enable-plugin",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description = "Turn on a plugin, by NAME or KIND:NAME.")
  private List<String> enabled = new ArrayList<>();

  @Option(
      names = "--disable-plugin",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description = "Turn off a plugin.")
  private List<String> disabled = new ArrayList<>();

  @Override
  public String title() {
    return "Plugins";
  }

  /** Applies the options that were given, and adds the distribution's {@code plugins} folder. */
  public void applyTo(ReplayBuilder builder) {
    String home = System.getProperty("ccontrol.home");
    if (home != null && hasAdditions(Path.of(home, "plugins"))) {
      builder.plugins(Path.of(home, "plugins"));
    }
    folders.forEach(builder::plugins);
    enabled.forEach(builder::enablePlugin);
    disabled.forEach(builder::disablePlugin);
  }

  private static boolean hasAdditions(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? Files.exists(folder) : !SHIPPED.containsAll(List.of(names));
  }
}
