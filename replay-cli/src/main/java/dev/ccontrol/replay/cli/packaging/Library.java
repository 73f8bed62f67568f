package dev.ccontrol.replay.cli.packaging;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/**
 * A library in the local Maven repository.
 *
 * @param licences the names of the licences that its POM, or the nearest parent with any, declares
 */
record Library(String group, String artifact, String version, List<String> licences) {

  /** Describes a jar, which lies at {@code GROUP/ARTIFACT/VERSION/} below the repository. */
  static Library of(Path jar, Path repository) throws IOException {
    Path path = repository.relativize(jar);
    int depth = path.getNameCount();
    String group = path.subpath(0, depth - 3).toString().replace('/', '.');
    String artifact = path.getName(depth - 3).toString();
    String version = path.getName(depth - 2).toString();
    return new Library(group, artifact, version, licences(repository, group, artifact, version));
  }

  private static List<String> licences(
      Path repository, String group, String artifact, String version) throws IOException {
    Element project =
        read(
            repository.resolve(
                Path.of(
                    group.replace('.', '/'),
                    artifact,
                    version,
                    artifact + "-" + version + ".pom")));
    List<String> names =
        children(project, "licenses").stream()
            .flatMap(list -> children(list, "license").stream())
            .map(licence -> text(licence, "name"))
            .toList();
    List<Element> parents = children(project, "parent");
    if (!names.isEmpty() || parents.isEmpty()) {
      return names;
    }
    Element parent = parents.get(0);
    return licences(
        repository, text(parent, "groupId"), text(parent, "artifactId"), text(parent, "version"));
  }

  private static Element read(Path pom) throws IOException {
    try {
      return DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(pom.toFile())
          .getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException("cannot read " + pom, e);
    }
  }

  private static String text(Element parent, String name) {
    return children(parent, name).get(0).getTextContent().strip();
  }

  private static List<Element> children(Element parent, String name) {
    var children = new ArrayList<Element>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child && child.getTagName().equals(name)) {
        children.add(child);
      }
    }
    return children;
  }

  String name() {
    return group + ":" + artifact + " " + version;
  }
}
