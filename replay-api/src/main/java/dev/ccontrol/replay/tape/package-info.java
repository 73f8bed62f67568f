/**
 * A recorded conversation, as immutable values. Stable since 0.1.0.
 *
 * <p>Free-form values (users' fields, annotations) are JSON as plain Java: {@code String}, {@code
 * Boolean}, {@code Long}, {@code Double} or another {@code Number}, {@code List}, {@code Map} with
 * string keys, and null.
 */
@NullMarked
package dev.ccontrol.replay.tape;

import org.jspecify.annotations.NullMarked;
