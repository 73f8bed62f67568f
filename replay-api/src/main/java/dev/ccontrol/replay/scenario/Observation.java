package dev.ccontrol.replay.scenario;

import dev.ccontrol.replay.screen.Screen;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/**
 * The screen at one moment, and what happened since the observation before. The deltas of a run's
 * observations add up to all of its output.
 *
 * @param runId the run's id
 * @param sessionId the id of the program's session
 * @param snapshotId this screen's id
 * @param timestampMillis since the program started; from a tape, as it would be live
 * @param screen what a person would see
 * @param transcriptDelta the output, escape sequences included; may be empty
 * @param events what else happened
 */
public record Observation(
    UUID runId,
    UUID sessionId,
    UUID snapshotId,
    long timestampMillis,
    Screen screen,
    String transcriptDelta,
    List<Event> events) {
  /** Copies the events. */
  public Observation {
    events = List.copyOf(events);
  }

  /**
   * Something that the screen does not show.
   *
   * @param type such as {@code pty_output} or {@code title}; later releases may add more
   * @param message for people
   * @param details strings and numbers, by name
   */
  public record Event(String type, String message, Map<String, Object> details) {
    /** Copies the details. */
    public Event {
      details = Collections.unmodifiableMap(new TreeMap<>(details));
    }
  }
}
