/** The patterns of scenarios, policies and snapshots, in Rust's dialect. */
@NullMarked
package dev.ccontrol.replay.internal.regex;

import org.jspecify.annotations.NullMarked;
