/** What matchers, decorators and mode functions are told about a session. Stable since 0.1.0. */
@NullMarked
package dev.ccontrol.replay.context;

import org.jspecify.annotations.NullMarked;
