package dev.ccontrol.replay.cli.tapes;

import dev.ccontrol.replay.ReplayBuilder;
import dev.ccontrol.replay.cli.options.SecretOptions;
import dev.ccontrol.replay.error.ErrorCode;
import dev.ccontrol.replay.tools.TapeReport;
import dev.ccontrol.replay.tools.TapeReport.Outcome;
import dev.ccontrol.replay.tools.TapeTools;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    header = "Look for secrets in tapes; exit 15 if there is one.",
    footer = {
      "  ccontrol tapes redact                                 as a pre-commit check",
      "  ccontrol tapes redact --inplace --redact 'acct-\\d+'   mask what is found"
    })
final class RedactCommand extends ToolCommand {
  @Option(
      names = {"--inplace", "--in-place"},
      description = "Mask the secrets, keeping comments.")
  private boolean inPlace;

  @Mixin private final Selection selection = new Selection();
  @Mixin private final SecretOptions secrets = new SecretOptions();

  @Override
  void configure(ReplayBuilder builder) {
    secrets.applyTo(builder);
  }

  @Override
  int run(TapeTools tools) {
    List<TapeReport> reports = tools.redact(selection.names(), inPlace);
    int status = printAll(reports);
    return any(reports, Outcome.SECRET)
        ? fail(ErrorCode.E_REDACTION, "a tape holds a secret. Run again with --inplace to mask it.")
        : status;
  }
}
