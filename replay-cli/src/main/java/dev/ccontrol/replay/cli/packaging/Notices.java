package dev.ccontrol.replay.cli.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lists the libraries, fonts and data that the distribution bundles, with the texts of their
 * licences and notices. A font or other data is listed if a {@code LICENSE-NAME.txt} lies among our
 * own resources; the first line of that file says what it covers.
 */
public final class Notices {
  private static final Pattern LEGAL_FILE =
      Pattern.compile("(?i)licen[sc]e|notice|copying|^META-INF/(AL2|LGPL)");

  private static final String INTRODUCTION =
      """
      ccontrol includes the following libraries, fonts and data. The libraries have only been repackaged,
      and Maven Central has their sources under the names given here.

      """;

  private final Path licenceFolder;
  private final Set<String> components = new TreeSet<>();

  /** Each distinct text, with the components that it belongs to. */
  private final Map<String, Set<String>> texts = new LinkedHashMap<>();

  private Notices(Path licenceFolder) {
    this.licenceFolder = licenceFolder;
  }

  /**
   * Returns the notices as plain text.
   *
   * @param classpath the jars and class folders that the distribution is made of
   * @param repository the local Maven repository, which has the libraries among them
   * @param licenceFolder the texts that the libraries' jars lack, as its README describes
   * @throws IOException if there is no licence text for a library
   */
  public static String of(List<Path> classpath, Path repository, Path licenceFolder)
      throws IOException {
    var notices = new Notices(licenceFolder);
    for (Path entry : classpath) {
      if (Files.isDirectory(entry) || entry.getFileName().toString().startsWith("replay-")) {
        legalFiles(entry).forEach(notices::addResource);
      } else {
        notices.addLibrary(entry, Library.of(entry, repository));
      }
    }
    return notices.write();
  }

  private void addLibrary(Path jar, Library library) throws IOException {

    Map<String, String> inJar = legalFiles(jar);
    var found = new ArrayList<>(inJar.values());
    boolean hasLicence = inJar.keySet().stream().anyMatch(name -> name.contains("LICENSE"));
    if (!hasLicence
        && library.licences().stream().anyMatch(name -> name.matches(".*Apache.*2.*"))) {
      found.add(Files.readString(licenceFolder.resolve("Apache-2.0.txt")));
      hasLicence = true;
    }
    Path supplement = licenceFolder.resolve(library.artifact() + ".txt");
    if (Files.exists(supplement)) {
      found.add(Files.readString(supplement));
    } else if (!hasLicence && !library.licences().contains("Public Domain")) {
      throw new IOException(
          "%s has no licence text in its jar. Copy it from that project to %s."
              .formatted(library.name(), supplement));
    }
    components.add(library.name() + "\n    " + String.join("; ", library.licences()));
    found.forEach(text -> addText(library.name(), text));
  }

  /** Files outside our packages belong to libraries that were merged into one of our jars. */
  private void addResource(String path, String text) {
    if (path.startsWith("dev/ccontrol/")) {
      String name = path.substring(path.lastIndexOf('/') + 1);
      components.add(name + "\n    " + text.lines().findFirst().orElseThrow());
      addText(name, text);
    }
  }

  private void addText(String component, String text) {
    texts
        .computeIfAbsent(text.replace("\r\n", "\n").strip(), unused -> new TreeSet<>())
        .add(component);
  }

  private String write() {
    var out = new StringBuilder(INTRODUCTION);
    components.forEach(component -> out.append(component).append('\n'));
    String rule = "=".repeat(80);
    texts.forEach(
        (text, owners) ->
            out.append("\n\n")
                .append(String.join("\n", rule, String.join("\n", owners), rule, "", text, "")));
    return out.toString();
  }

  /** Returns the texts of the licences and notices in a jar or folder, by their paths there. */
  private static Map<String, String> legalFiles(Path entry) throws IOException {
    if (Files.isDirectory(entry)) {
      return legalFilesBelow(entry);
    }
    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
      return legalFilesBelow(jar.getPath("/"));
    }
  }

  private static Map<String, String> legalFilesBelow(Path root) throws IOException {
    var texts = new TreeMap<String, String>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String path = root.relativize(file).toString();
        if (!path.endsWith(".class") && LEGAL_FILE.matcher(path).find()) {
          texts.put(path, new String(Files.readAllBytes(file), UTF_8));
        }
      }
    }
    return texts;
  }
}
