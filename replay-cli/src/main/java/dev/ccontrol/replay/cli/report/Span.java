package dev.ccontrol.replay.cli.report;

/** Neighbouring cells that are drawn alike. */
record Span(String text, String classes) {}
