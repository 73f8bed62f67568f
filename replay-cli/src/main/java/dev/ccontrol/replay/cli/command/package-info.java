/** What all commands share: finding the one that was named, parsing, help and error reports. */
@NullMarked
package dev.ccontrol.replay.cli.command;

import org.jspecify.annotations.NullMarked;
