package dev.ccontrol.replay.pty.internal.posix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jna.StringArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code execve} is given, in raw strings.
 *
 * @param path the absolute path of the file to run
 * @param cwd the folder to run it in, or null to stay in this process's
 */
public record Exec(String path, List<String> argv, Map<String, String> env, @Nullable String cwd) {
  StringArray nativeArgv() {
    return new StringArray(argv.toArray(String[]::new), ISO_8859_1.name());
  }

  StringArray nativeEnv() {
    var entries = new ArrayList<String>();
    env.forEach((name, value) -> entries.add(name + '=' + value));
    return new StringArray(entries.toArray(String[]::new), ISO_8859_1.name());
  }

  /** Names the file only: arguments and variables may hold secrets. */
  @Override
  public String toString() {
    return CString.text(path);
  }
}
