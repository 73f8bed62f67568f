package dev.ccontrol.replay.shim;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ccontrol.replay.text.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call as its shim describes it.
 *
 * @param program the shimmed name
 * @param args the arguments, which need not be text
 * @param cwd the working folder; empty if it has been removed
 * @param environment all the variables
 * @param nullStdin whether stdin is {@code /dev/null}
 * @param terminal whether stdin, stdout and stderr are all terminals
 * @param device whether stdout is a terminal or another device
 * @param sameOutput whether stdout and stderr lead to the same place
 */
record CallRequest(
    String program,
    List<Bytes> args,
    Bytes cwd,
    List<Bytes> environment,
    boolean nullStdin,
    boolean terminal,
    boolean device,
    boolean sameOutput) {

  /** Reads fields that each end in NUL. The variables come last, unless they are given here. */
  static CallRequest read(InputStream fields, byte @Nullable [] environment) throws IOException {
    String program = field(fields).text();
    Bytes cwd = field(fields);
    List<String> streams = List.of(field(fields).text().split(" ", -1));
    var args = new ArrayList<Bytes>();
    for (int left = Integer.parseInt(field(fields).text()); left > 0; left--) {
      args.add(field(fields));
    }
    var variables = new ArrayList<Bytes>();
    for (Bytes variable = field(fields); !variable.isEmpty(); variable = field(fields)) {
      variables.add(variable);
    }
    if (environment != null) {
      for (String variable : new String(environment, ISO_8859_1).split("\0", -1)) {
        variables.add(Bytes.ofLatin1(variable));
      }
    }
    return new CallRequest(
        program,
        args,
        cwd,
        variables,
        streams.get(0).equals("null"),
        streams.get(1).equals("terminal"),
        !streams.get(1).equals("other"),
        streams.get(2).equals("same"));
  }

  /** Returns the variables as text. Of two with one name, the first counts. */
  Map<String, String> variables() {
    var variables = new HashMap<String, String>();
    for (Bytes variable : environment) {
      int equals = variable.indexOf('=', 0);
      if (equals > 0) {
        variables.putIfAbsent(
            variable.slice(0, equals).text(), variable.slice(equals + 1, variable.length()).text());
      }
    }
    return variables;
  }

  private static Bytes field(InputStream fields) throws IOException {
    var field = new ByteArrayOutputStream();
    for (int next = fields.read(); next != 0; next = fields.read()) {
      if (next < 0) {
        throw new EOFException("the shim ended before it had described its call");
      }
      field.write(next);
    }
    return Bytes.of(field.toByteArray());
  }
}
