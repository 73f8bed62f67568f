package dev.ccontrol.replay.plugin;

/**
 * A plugin that was found.
 *
 * @param kind its extension point, such as {@code stdin-matcher}
 * @param name the name that options use
 * @param className its class
 * @param source the jar or folder that it came from
 * @param enabled whether it is in use
 */
public record PluginInfo(
    String kind, String name, String className, String source, boolean enabled) {}
