/**
 * What is taken out of a recording before it is saved: secrets and this machine's folders.
 *
 * <p>Text is searched and edited as UTF-8 with one char per byte, which keeps binary data intact.
 */
@NullMarked
package dev.ccontrol.replay.internal.mask;

import org.jspecify.annotations.NullMarked;
