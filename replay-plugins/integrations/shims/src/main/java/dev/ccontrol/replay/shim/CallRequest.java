package dev.ccontrol.replay.shim;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.text.OsText;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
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
    boolean sameOutput) {

  /** Returns the call as a launch on separate pipes, with the variables of another. */
  Launch launch(Launch variables) {
    var texts = new ArrayList<String>();
    for (Bytes arg : args) {
      texts.add(OsText.decode(arg));
    }
    return new Launch(program, texts, variables.env(), variables.baseEnv(), folder(), null, false);
  }

  /**
   * A name that is not ASCII goes through a URI, which keeps the bytes whatever the JVM's locale.
   */
  private Path folder() {
    if (!cwd.startsWith(Bytes.utf8("/"))) {
      throw new ReplayException(
          ErrorCode.E_IO,
          program + " was called in a folder that has been removed. Change to another first.");
    }
    String text = cwd.latin1();
    if (text.equals(cwd.text())) {
      return Path.of(text);
    }
    String escaped = HexFormat.of().withPrefix("%").formatHex(cwd.toArray());
    return Path.of(URI.create("file://" + escaped.replace("%2f", "/")));
  }
}
