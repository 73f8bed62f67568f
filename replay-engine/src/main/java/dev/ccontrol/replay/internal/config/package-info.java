/** What the user asked for, and its resolution against variables and the config file. */
@NullMarked
package dev.ccontrol.replay.internal.config;

import org.jspecify.annotations.NullMarked;
