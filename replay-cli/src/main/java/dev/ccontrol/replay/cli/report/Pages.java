package dev.ccontrol.replay.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.spi.FileErrors;
import dev.ccontrol.replay.text.Bytes;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Makes self-contained pages that can load nothing, and run no script but their own. */
final class Pages {
  /**
   * What the frame of every page needs. Only the style and script, which are ours, are inserted
   * unescaped.
   */
  record Shell(Heading heading, String style, String script, String securityPolicy) {}

  private Pages() {}

  static String render(
      String template, Heading heading, ScreenHtml screens, String script, Object content) {
    String style = resource("page.css") + screens.css();
    String policy =
        "default-src 'none'; base-uri 'none'; form-action 'none'; style-src "
            + hash(style)
            + (script.isEmpty() ? "" : "; script-src " + hash(script));
    var page = new StringOutput();
    TemplateEngine.createPrecompiled(null, ContentType.Html, null, Pages.class.getPackageName())
        .render(
            template,
            Map.of("shell", new Shell(heading, style, script, policy), "page", content),
            page);
    return page.toString();
  }

  static String resource(String name) {
    try (InputStream in = requireNonNull(Pages.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String hash(String text) {
    return "'sha256-" + Base64.getEncoder().encodeToString(Bytes.utf8(text).sha256()) + "'";
  }

  static void save(String page, Path file) {
    try {
      Path folder = file.toAbsolutePath().getParent();
      if (folder != null && !Files.exists(folder)) {
        Files.createDirectories(folder);
      }
      Files.write(file, page.getBytes(UTF_8));
    } catch (IOException e) {
      throw new ReplayException(
          ErrorCode.E_IO,
          "cannot write the page: " + FileErrors.reason(e) + ". Name another file with --output.",
          e);
    }
  }

  /** Shows a page with the program in {@code BROWSER}, or else the desktop's. */
  static void open(Path file) throws InterruptedException {
    String named = System.getenv().getOrDefault("BROWSER", "");
    String opener =
        !named.isEmpty()
            ? named
            : System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open";
    String failure;
    try {
      Process process =
          new ProcessBuilder(opener, file.toAbsolutePath().toString())
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      // A browser may keep running while it shows the page, so only a quick failure counts.
      if (!process.waitFor(2, TimeUnit.SECONDS) || process.exitValue() == 0) {
        return;
      }
      failure = "exited with " + process.exitValue();
    } catch (IOException e) {
      failure = "cannot be started";
    }
    throw new ReplayException(
        ErrorCode.E_IO,
        file
            + " is written, but "
            + opener
            + " "
            + failure
            + ". Open the file yourself, or name a program in BROWSER.");
  }
}
