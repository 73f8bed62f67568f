package dev.ccontrol.replay.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's links to files and headings. Links to other sites are not followed. */
class LinksTest {
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern CODE_SPAN = Pattern.compile("`[^`\n]*`");
  private static final Pattern LINK = Pattern.compile("]\\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    var broken = new ArrayList<String>();
    for (Path page : Manual.pages()) {
      brokenLinks(page).forEach(link -> broken.add(page.getFileName() + ": " + link));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("other.md"), "## One `git`'s call\n```sh\n# comment\n```\n");
    Path page =
        Files.writeString(
            folder.resolve("page.md"),
            """
            # Top
            [a](#top) [b](other.md#one-gits-call) [c](https://example.org/x) `[d](code.md)`
            [e](gone.md) [f](other.md#comment) [g](#bottom)
            """);
    assertThat(brokenLinks(page)).containsExactly("gone.md", "other.md#comment", "#bottom");
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    var broken = new ArrayList<String>();
    for (Matcher link = LINK.matcher(CODE_SPAN.matcher(prose(page)).replaceAll(""));
        link.find(); ) {
      String file = link.group(1);
      String anchor = link.group(2);
      Path target = file.isEmpty() ? page : page.resolveSibling(file);
      if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
        broken.add(anchor == null ? file : file + "#" + anchor);
      }
    }
    return broken;
  }

  /** GitHub lowers a heading's case, drops its punctuation and joins its words with hyphens. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(text -> text.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }
}
