package dev.ccontrol.replay.cli.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands at the top of a page.
 *
 * @param verdict a word or two, or null if nothing was judged
 * @param good whether the verdict is good news
 * @param facts short remarks
 * @param problem what went wrong, if anything did
 */
record Heading(
    String title,
    String command,
    @Nullable String verdict,
    boolean good,
    List<String> facts,
    @Nullable String problem) {}
