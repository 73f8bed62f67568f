/** What a person would see of a program's terminal: immutable snapshots and their parts. */
@NullMarked
package dev.ccontrol.replay.screen;

import org.jspecify.annotations.NullMarked;
