package dev.ccontrol.replay.tape;

import org.jspecify.annotations.Nullable;

/**
 * What a secret's placeholder stands for. It tells nothing of the value.
 *
 * @param number the {@code N} of {@code {{secret:N}}}
 * @param kind how it was recognized, such as {@code password-prompt} or {@code github-token}
 * @param env the environment variable that held it, if one did
 * @param spaces whether it held white space, so that a value standing in for it may too
 */
public record MaskedSecret(int number, String kind, @Nullable String env, boolean spaces) {}
