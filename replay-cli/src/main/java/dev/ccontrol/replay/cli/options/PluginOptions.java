package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Where plugins are found, and which are used. Part of {@link StoreOptions}. */
public final class PluginOptions extends OptionGroup {
  /**
   * The files that the distribution ships in its plugins folder. The jar is on the classpath
   * already.
   */
  private static final Set<String> SHIPPED = Set.of("README.txt", "store-jdbc.jar");

  private final Arg<List<Path>> folders =
      repeated(
          "--plugins",
          "DIR",
          Path.class,
          "Also load the plugins in this folder's jars. They share one class loader, so put a plugin's libraries beside it.");

  /** Declares the options. */
  public PluginOptions() {
    super("Plugins");
    repeated("--enable-plugin", "NAME", String.class, "Turn on a plugin, by NAME or KIND:NAME.")
        .splitAtCommas()
        .passedToBuilder();
    repeated(
            "--disable-plugin",
            "NAME",
            String.class,
            "Turn off a plugin, by NAME or KIND:NAME. `ccontrol plugins` lists them.")
        .splitAtCommas()
        .passedToBuilder();
  }

  /** The distribution's {@code plugins} folder comes before those that the user names. */
  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    String home = System.getProperty("ccontrol.home");
    if (home != null && hasAdditions(Path.of(home, "plugins"))) {
      builder.plugins(Path.of(home, "plugins"));
    }
    folders.value().forEach(builder::plugins);
  }

  private static boolean hasAdditions(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? Files.exists(folder) : !SHIPPED.containsAll(List.of(names));
  }
}
