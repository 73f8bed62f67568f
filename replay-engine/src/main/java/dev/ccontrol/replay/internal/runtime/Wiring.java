package dev.ccontrol.replay.internal.runtime;

import static java.util.Objects.requireNonNull;

import com.google.inject.Binder;
import com.google.inject.ConfigurationException;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.internal.runtime.plugin.Plugins;
import dev.ccontrol.replay.internal.runtime.settings.BuilderOptions;
import dev.ccontrol.replay.spi.Adapter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * The composition root: has Guice wire the adapters on the classpath into a {@link RuntimeFactory}.
 */
public final class Wiring {

  private static @Nullable Injector injector;
  private static @Nullable OnDemandFactory onDemand;

  private Wiring() {}

  /** Reads the settings, finds the plugins and opens the store. */
  public static ReplayRuntime runtime(BuilderOptions options) {
    // The plugins come first, since another thread may be busy with the adapters meanwhile.
    var jars = new ArrayList<Path>();
    for (Path folder : options.pluginFolders) {
      jars.addAll(factory().jarsIn(folder));
    }
    var plugins = new Plugins(PluginLoader.load(jars), options.plugins);
    return factory().create(options, plugins, Wiring::onDemand);
  }

  /** Starts Guice on another thread, and meanwhile finds the adapters for it on this one. */
  public static void preload() {
    new Preloader().start();
    try {
      Adapters.all();
    } catch (ServiceConfigurationError ignored) {
      // Building a Replay meets the same failure, and reports it.
    }
  }

  /** Installs either the adapters that are {@link Adapter#onDemand}, or the others. */
  private static final class Adapters implements Module {
    private static @Nullable List<Adapter> found;

    private final boolean onDemand;

    Adapters(boolean onDemand) {
      this.onDemand = onDemand;
    }

    static synchronized List<Adapter> all() {
      if (found == null) {
        var adapters = new ArrayList<Adapter>();
        for (Adapter adapter : ServiceLoader.load(Adapter.class, Adapter.class.getClassLoader())) {
          adapters.add(adapter);
        }
        found = adapters;
      }
      return found;
    }

    @Override
    public void configure(Binder binder) {
      for (Adapter adapter : all()) {
        if (adapter.onDemand() == onDemand) {
          binder.install((Module) adapter);
        }
      }
    }
  }

  private static final class Preloader extends Thread {
    Preloader() {
      super("ccontrol-preload");
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        factory();
      } catch (RuntimeException | Error ignored) {
        // Building a Replay meets the same failure, and reports it.
      }
    }
  }

  /** Adapters keep no settings, so one injector serves every runtime. */
  private static synchronized RuntimeFactory factory() {
    try {
      if (injector == null) {
        injector = Guice.createInjector(new Adapters(false));
      }
      return injector.getInstance(RuntimeFactory.class);
    } catch (ConfigurationException e) {
      throw new ReplayException(
          ErrorCode.E_INTERNAL,
          "an adapter is missing from the classpath. Depend on dev.ccontrol:replay-starter, and in a shaded jar merge META-INF/services.",
          e);
    } catch (NoSuchMethodError e) {
      throw new ReplayException(
          ErrorCode.E_INTERNAL,
          "a library on the classpath is too old for ccontrol, probably Guava before 31 ("
              + e.getMessage()
              + "). Depend on dev.ccontrol:replay-standalone, which has its own.",
          e);
    }
  }

  /** Guice inspects every class that is bound, so what few runs need has an injector of its own. */
  private static synchronized OnDemandFactory onDemand() {
    if (onDemand == null) {
      // Unless the factory is bound, Guice first tries the parent, and words the errors from that.
      onDemand =
          requireNonNull(injector)
              .createChildInjector(new Adapters(true), binder -> binder.bind(OnDemandFactory.class))
              .getInstance(OnDemandFactory.class);
    }
    return onDemand;
  }
}
