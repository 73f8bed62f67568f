package dev.ccontrol.replay.cli.tapes;

import static java.util.Objects.requireNonNull;

import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes the results of a verification in the XML that CI servers read. */
final class JunitReport {
  private JunitReport() {}

  static void write(List<TapeReport> reports, Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
    try (OutputStream out = Files.newOutputStream(file)) {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "ccontrol tapes verify");
      xml.writeAttribute("tests", Integer.toString(reports.size()));
      xml.writeAttribute("failures", count(reports, "failure"));
      xml.writeAttribute("errors", count(reports, "error"));
      xml.writeAttribute("skipped", count(reports, "skipped"));
      for (TapeReport report : reports) {
        writeCase(xml, report);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException("cannot write " + file, e);
    }
  }

  private static void writeCase(XMLStreamWriter xml, TapeReport report) throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", "tapes");
    xml.writeAttribute("name", legal(report.id()));
    String element = element(report.outcome());
    if (!element.isEmpty()) {
      xml.writeStartElement(element);
      xml.writeAttribute(
          "message",
          report.outcome() == Outcome.DRIFTED
              ? "the real program has drifted from the tape"
              : legal(report.detail()));
      xml.writeCharacters(legal(report.detail()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String element(Outcome outcome) {
    return switch (outcome) {
      case DRIFTED -> "failure";
      case DAMAGED, FAILED -> "error";
      case SKIPPED, WOULD_RUN -> "skipped";
      default -> "";
    };
  }

  private static String count(List<TapeReport> reports, String element) {
    return Long.toString(
        reports.stream().filter(report -> element(report.outcome()).equals(element)).count());
  }

  /** XML 1.0 cannot hold these characters even escaped. */
  private static String legal(String text) {
    return text.replaceAll("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]", "?");
  }
}
