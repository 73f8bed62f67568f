/** Facts about conversations that recorder, player and store agree on. */
@NullMarked
package dev.ccontrol.replay.internal.conversation;

import org.jspecify.annotations.NullMarked;
