/** What one launch carries with it: context, log, secrets and folders. */
@NullMarked
package dev.ccontrol.replay.internal.call;

import org.jspecify.annotations.NullMarked;
