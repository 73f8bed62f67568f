package dev.ccontrol.replay.builtins.internal;

import dev.ccontrol.replay.plugin.Plugin;

/** A plugin with a fixed name. */
public abstract class Builtin implements Plugin {
  private final String name;
  private final boolean enabledByDefault;

  protected Builtin(String name, boolean enabledByDefault) {
    this.name = name;
    this.enabledByDefault = enabledByDefault;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean enabledByDefault() {
    return enabledByDefault;
  }
}
