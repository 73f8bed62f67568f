package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.text.Bytes;
import java.util.List;

/**
 * A call as its shim describes it.
 *
 * @param program the shimmed name
 * @param args the arguments, which need not be text
 * @param cwd the working folder; empty if it has been removed
 * @param environment all the variables, each followed by a NUL
 * @param nullStdin whether stdin is {@code /dev/null}
 * @param terminal whether stdin, stdout and stderr are all terminals
 * @param device whether stdout is a terminal or another device
 * @param sameOutput whether stdout and stderr lead to the same place
 */
record CallRequest(
    String program,
    List<Bytes> args,
    Bytes cwd,
    Bytes environment,
    boolean nullStdin,
    boolean terminal,
    boolean device,
    boolean sameOutput) {}
