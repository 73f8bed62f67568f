package dev.ccontrol.replay.internal.paths;

import java.util.Set;
import java.util.regex.Pattern;

/** Tells from a file's name alone where its extension begins, and whether the rest is random. */
final class NameShape {
  /** Extensions that are as long as the random end of a name such as {@code build.k3x9}. */
  private static final Set<String> LONG_EXTENSIONS =
      Set.of(
          ("avro backup bash bats bundle cast cert class conf config diff docx dump epub gradle"
                  + " graphql html ipynb java jpeg json json5 jsonl lock lzma markdown ndjson orig"
                  + " parquet part patch pickle plan plist pptx properties proto rock service sock"
                  + " socket sqlite sqlite3 swift temp text tfplan tfstate tfvars tiff toml wasm"
                  + " webp xhtml xlsx yaml zstd")
              .split(" ", -1));

  private static final Pattern SHORT_EXTENSION =
      Pattern.compile("(?=.*[a-z])[a-z0-9]{1,3}|[A-Z]{1,3}|[A-Z][a-z]{1,2}");

  private static final Pattern LOWER_CASE_WORD = Pattern.compile("[a-z]{1,12}[0-9]?");

  /** The defaults of mktemp, Python and Rust, and any template of mktemp that ends in .XXXXXX. */
  private static final Pattern TEMPLATE =
      Pattern.compile(
          "tmp\\.[A-Za-z0-9]{10}|.*tmp[a-z0-9_]{8}|\\.tmp[A-Za-z0-9]{6}"
              + "|.*\\.(?![A-Z]?[a-z]*$)[A-Za-z0-9]{6,}");

  /** What people write: {@code report}, {@code MyProject2}, {@code README}, {@code 2024}. */
  private static final Pattern WORDS =
      Pattern.compile("(?:[a-z]*(?:[A-Z][a-z]{2,})*|[A-Z]+)[0-9]{0,4}");

  private static final Pattern PIECE = Pattern.compile("[A-Za-z0-9]{6,}|[0-9]{5}");
  private static final int RANDOM_CHARACTERS = 8;

  private NameShape() {}

  /** Returns the length of a name without its extensions: 8 for {@code tmpAb3x9.tar.gz}. */
  static int stemLength(String name) {
    int end = name.length();
    for (int dot = name.lastIndexOf('.');
        dot > 0 && isExtension(name.substring(dot + 1, end), name.substring(0, dot));
        dot = name.lastIndexOf('.', dot - 1)) {
      end = dot;
    }
    return end;
  }

  private static boolean isExtension(String suffix, String before) {
    return SHORT_EXTENSION.matcher(suffix).matches()
        || LONG_EXTENSIONS.contains(suffix)
        || (LOWER_CASE_WORD.matcher(suffix).matches() && looksRandom(before));
  }

  /** Returns whether a name has one of the forms that the usual makers of temporary files give. */
  static boolean isFromTemplate(String stem) {
    return TEMPLATE.matcher(stem).matches();
  }

  /** Returns whether a name has a part that a person would hardly choose. */
  static boolean looksRandom(String stem) {
    return isFromTemplate(stem)
        || PIECE.matcher(stem).results().anyMatch(piece -> !WORDS.matcher(piece.group()).matches());
  }

  /**
   * Returns a name of the same form with another random part. That is taken to be the last letters
   * and digits of its last random piece; digits stay digits and letters keep their case.
   */
  static String another(String stem, long random) {
    int start = Math.max(0, stem.length() - RANDOM_CHARACTERS);
    int end = stem.length();
    for (var piece : PIECE.matcher(stem).results().toList()) {
      if (!WORDS.matcher(piece.group()).matches()
          || (piece.end() == stem.length() && isFromTemplate(stem))) {
        end = piece.end();
        start = Math.max(piece.start(), end - RANDOM_CHARACTERS);
      }
    }
    char[] name = stem.toCharArray();
    long rest = random >>> 1;
    for (int i = start; i < end; i++) {
      boolean digit = name[i] >= '0' && name[i] <= '9';
      char first = digit ? '0' : name[i] >= 'A' && name[i] <= 'Z' ? 'A' : 'a';
      int choices = digit ? 10 : 26;
      if (name[i] >= first && name[i] < first + choices) {
        name[i] = (char) (first + rest % choices);
        rest /= choices;
      }
    }
    return new String(name);
  }
}
