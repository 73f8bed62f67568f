package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.text.Bytes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stub does for one call.
 *
 * @param installed false if the program fails to start
 * @param readsStdin whether the rest waits for the end of the input
 * @param delay the wait before the output
 * @param files what is written to disk, in this order, before the output
 * @param output what is written
 * @param exit the ending, or null if it hangs
 */
public record StubAnswer(
    boolean installed,
    boolean readsStdin,
    Duration delay,
    Map<Path, Bytes> files,
    List<Chunk> output,
    @Nullable ExitStatus exit) {}
