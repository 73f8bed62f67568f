package dev.ccontrol.replay.core;

/** Finds changes by listing every folder again, as on macOS. */
class FileChangesByListingTest extends RandomFileChanges {}
