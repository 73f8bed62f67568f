package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.Arg;
import dev.ccontrol.replay.cli.command.OptionGroup;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;

/** What is masked besides the secrets that ccontrol recognizes by itself. */
public final class SecretOptions extends OptionGroup {
  private final Arg<List<String>> variables =
      repeated("--secret-env", "NAME", String.class, "Mask the value of this variable.")
          .splitAtCommas();

  private final Arg<List<String>> values =
      repeated(
          "--secret",
          "VALUE",
          String.class,
          "Mask this value. Other users can see it in the process list, so prefer --secret-env.");

  private final Arg<List<Pattern>> patterns =
      repeated("--redact", "REGEX", Pattern.class, "Mask what matches, or its first group.");

  private final Arg<Boolean> off =
      flag(
          "--no-redact",
          "Mask nothing, so that tapes may hold secrets. It cannot go with the options that name a secret.");

  /** Declares the options. */
  public SecretOptions() {
    super("Secrets");
  }

  /** Naming a secret beats {@code CLAUDECONTROL_REDACT=0}. */
  @Override
  protected void configure(ReplayBuilder builder, PrintWriter err) {
    boolean declared =
        !variables.value().isEmpty() || !values.value().isEmpty() || !patterns.value().isEmpty();
    if (off.value() && declared) {
      throw misuse(
          "--no-redact would leave the secrets named by --secret, --secret-env or --redact unmasked. Give one or the other.");
    }
    if (off.value() || declared) {
      builder.redact(declared);
    }
    builder.secretEnv(variables.value().toArray(new String[0]));
    values.value().forEach(builder::secret);
    patterns.value().forEach(builder::redact);
  }
}
