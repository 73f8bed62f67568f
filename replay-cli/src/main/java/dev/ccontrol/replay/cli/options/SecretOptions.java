package dev.ccontrol.replay.cli.options;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.command.OptionGroup;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.error.ReplayException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** What is masked besides the secrets that ccontrol recognizes by itself. */
public final class SecretOptions implements OptionGroup {
  @Option(
      names = "--secret-env",
      paramLabel = "NAME",
      split = ",",
      hideParamSyntax = true,
      description = "Mask the value of this variable.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = "--secret",
      paramLabel = "VALUE",
      description =
          "Mask this value. Other users can see it in the process list, so prefer --secret-env.")
  private List<String> values = new ArrayList<>();

  @Option(
      names = "--redact",
      paramLabel = "REGEX",
      description = "Mask what matches, or its first group.")
  private List<Pattern> patterns = new ArrayList<>();

  @Option(names = "--no-redact", description = "Mask nothing. Tapes may then hold secrets.")
  private boolean off;

  @Override
  public String title() {
    return "Secrets";
  }

  /** Applies the options that were given. Naming a secret beats {@code CLAUDECONTROL_REDACT=0}. */
  public void applyTo(ReplayBuilder builder) {
    boolean declared = !variables.isEmpty() || !values.isEmpty() || !patterns.isEmpty();
    if (off && declared) {
      throw new ReplayException(
          ErrorCode.E_CLI_INVALID_ARG,
          "--no-redact would leave the secrets named by --secret, --secret-env or --redact unmasked. Give one or the other.");
    }
    if (off || declared) {
      builder.redact(declared);
    }
    builder.secretEnv(variables.toArray(new String[0]));
    values.forEach(builder::secret);
    patterns.forEach(builder::redact);
  }
}
