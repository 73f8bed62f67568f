package dev.ccontrol.replay.store;

import dev.ccontrol.replay.error.ReplayException;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Turns tapes into documents and back. Thread-safe. */
public interface TapeCodec {
  /**
   * Reads a document in any dialect, keeping comments and unknown fields.
   *
   * @param id names the tape in messages
   * @throws ReplayException {@code E_TAPE_INVALID}, with id, line and cause
   */
  Tape decode(String id, Bytes document);

  /** Writes a document that decodes to the same tape. Leaves {@code out} open. */
  void encode(Tape tape, OutputStream out) throws IOException;

  /**
   * Checks a document against the published schema. Slower than decoding; never throws for damage.
   */
  List<TapeProblem> validate(String id, Bytes document);
}
