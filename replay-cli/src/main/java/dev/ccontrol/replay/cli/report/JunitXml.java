package dev.ccontrol.replay.cli.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes results in the XML that CI servers read. It is well-formed whatever their texts hold. */
public final class JunitXml {
  /** XML 1.0 cannot hold other characters, even escaped. */
  private static final Pattern ILLEGAL =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{d7ff}\\x{e000}-\\x{fffd}\\x{10000}-\\x{10ffff}]");

  /** How a case ended. All but the first are the names of elements. */
  public enum Result {
    PASSED,
    FAILURE,
    ERROR,
    SKIPPED
  }

  /**
   * One test.
   *
   * @param time null if it is not known
   * @param message one line on why it did not pass
   * @param detail the whole explanation
   */
  public record Case(
      String group,
      String name,
      @Nullable Duration time,
      Result result,
      String message,
      String detail) {}

  private JunitXml() {}

  public static void write(String suite, List<Case> cases, Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", suite);
      xml.writeAttribute("tests", Integer.toString(cases.size()));
      xml.writeAttribute("failures", count(cases, Result.FAILURE));
      xml.writeAttribute("errors", count(cases, Result.ERROR));
      xml.writeAttribute("skipped", count(cases, Result.SKIPPED));
      for (Case each : cases) {
        writeCase(xml, each);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException("cannot write " + file, e);
    }
  }

  private static void writeCase(XMLStreamWriter xml, Case test) throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", test.group());
    xml.writeAttribute("name", legal(test.name()));
    if (test.time() != null) {
      xml.writeAttribute("time", BigDecimal.valueOf(test.time().toMillis(), 3).toPlainString());
    }
    if (test.result() != Result.PASSED) {
      xml.writeStartElement(RunText.name(test.result()));
      xml.writeAttribute("message", legal(test.message()));
      xml.writeCharacters(legal(test.detail()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String count(List<Case> cases, Result result) {
    return Long.toString(cases.stream().filter(each -> each.result() == result).count());
  }

  private static String legal(String text) {
    return ILLEGAL.matcher(text).replaceAll("?");
  }
}
