/** What the shims share with the JUnit extension. It may change in any release. */
@NullMarked
package dev.ccontrol.replay.spi.shim;

import org.jspecify.annotations.NullMarked;
