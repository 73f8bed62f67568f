/** The regular expressions of scenarios and policies: Rust's dialect, searched in linear time. */
@NullMarked
package dev.ccontrol.replay.internal.regex;

import org.jspecify.annotations.NullMarked;
