/** Options that several commands share. Each group applies itself to a {@code ReplayBuilder}. */
@NullMarked
package dev.ccontrol.replay.cli.options;

import org.jspecify.annotations.NullMarked;
