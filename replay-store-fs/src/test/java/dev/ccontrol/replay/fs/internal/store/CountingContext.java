package dev.ccontrol.replay.fs.internal.store;

import dev.ccontrol.replay.fs.internal.codec.Json5TapeCodec;
import dev.ccontrol.replay.store.StoreContext;
import dev.ccontrol.replay.store.TapeCodec;
import dev.ccontrol.replay.store.TapeProblem;
import dev.ccontrol.replay.store.TapeStore;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.Tape;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The real codec, counting how often it parses. */
final class CountingContext implements StoreContext, TapeCodec {
  final AtomicInteger decoded = new AtomicInteger();
  private final TapeCodec codec = new Json5TapeCodec();
  private final Map<String, String> environment;
  private final boolean filtered;

  CountingContext(Map<String, String> environment, boolean filtered) {
    this.environment = environment;
    this.filtered = filtered;
  }

  CountingContext() {
    this(Map.of(), false);
  }

  TapeStore open(Path folder) {
    return new FileStoreProvider().open(folder.toString(), this);
  }

  static Path write(Path file, String program, String arg) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(
        file, "{meta: {program: '" + program + "', args: ['" + arg + "']}, exchanges: [{}]}");
  }

  static Tape tape(String output) {
    return Tape.of(TapeMeta.builder("git").build(), List.of(Exchange.of(null, Chunk.of(output))));
  }

  @Override
  public TapeCodec codec() {
    return this;
  }

  @Override
  public boolean filtered() {
    return filtered;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Tape decode(String id, Bytes document) {
    decoded.incrementAndGet();
    return codec.decode(id, document);
  }

  @Override
  public void encode(Tape tape, OutputStream out) throws IOException {
    codec.encode(tape, out);
  }

  @Override
  public List<TapeProblem> validate(String id, Bytes document) {
    return codec.validate(id, document);
  }
}
