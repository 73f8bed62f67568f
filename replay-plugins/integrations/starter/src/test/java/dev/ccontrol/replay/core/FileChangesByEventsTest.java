package dev.ccontrol.replay.core;

/** Finds changes through the events of this system. */
class FileChangesByEventsTest extends RandomFileChanges {}
