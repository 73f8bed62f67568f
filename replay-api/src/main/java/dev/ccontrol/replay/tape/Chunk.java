package dev.ccontrol.replay.tape;

import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.text.Bytes;

/**
 * Output that arrived together.
 *
 * @param delayMillis the time since the exchange's input or previous chunk
 * @param channel where it was written
 * @param data the bytes
 */
public record Chunk(long delayMillis, Channel channel, Bytes data) {
  /** Text on stdout, without delay. */
  public static Chunk of(String text) {
    return new Chunk(0, Channel.STDOUT, Bytes.utf8(text));
  }

  /** Returns a copy with other bytes. */
  public Chunk withData(Bytes data) {
    return new Chunk(delayMillis, channel, data);
  }
}
