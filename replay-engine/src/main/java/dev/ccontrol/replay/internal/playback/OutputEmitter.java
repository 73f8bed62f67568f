package dev.ccontrol.replay.internal.playback;

import dev.ccontrol.replay.decorate.OutputDecorator;
import dev.ccontrol.replay.internal.echo.Alignment;
import dev.ccontrol.replay.internal.launch.Call;
import dev.ccontrol.replay.internal.runtime.settings.LatencyAndFaults;
import dev.ccontrol.replay.launch.Channel;
import dev.ccontrol.replay.launch.ExitStatus;
import dev.ccontrol.replay.mode.ErrorMode;
import dev.ccontrol.replay.mode.Latency;
import dev.ccontrol.replay.tape.Chunk;
import dev.ccontrol.replay.tape.Exchange;
import dev.ccontrol.replay.tape.TapeMeta;
import dev.ccontrol.replay.text.Bytes;
import dev.ccontrol.replay.transport.TransportListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Gives a call its replayed output, through the decorators and with any injected latency or fault.
 */
final class OutputEmitter {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private final Call call;
  private final TransportListener listener;
  private final DelayedDelivery delivery;
  private final long stream;

  private int spoken;
  private boolean ended;
  private boolean faulted;

  /** Calls with the same seed and {@code stream} get the same delays and faults. */
  OutputEmitter(Call call, TransportListener listener, long stream) {
    this.call = call;
    this.listener = listener;
    this.delivery = new DelayedDelivery(call.time());
    this.stream = stream;
  }

  DelayedDelivery delivery() {
    return delivery;
  }

  boolean ended() {
    return ended;
  }

  boolean faulted() {
    return faulted;
  }

  void echo(Bytes keys) {
    show(0, Channel.STDOUT, keys);
  }

  /**
   * Delivers the part of an exchange that the caller has not had, and then its exit.
   *
   * @param writeFiles run before any output, unless a fault is injected
   */
  void say(Exchange exchange, Alignment.Unshown unshown, TapeMeta meta, Runnable writeFiles) {
    if (ended) {
      return;
    }
    echo(unshown.echo());
    LatencyAndFaults pacing = call.settings().pacing();
    long seed = meta.seed() != null ? meta.seed() : pacing.seed();
    var random = new SplittableRandom((seed * GOLDEN + stream) * GOLDEN + spoken++);
    double rate =
        meta.errorRate() > 0 ? meta.errorRate() : pacing.errorRate().applyAsDouble(call.context());
    faulted = random.nextDouble(100) < LatencyAndFaults.checkedErrorRate(rate);
    if (!faulted) {
      writeFiles.run();
    }
    Latency latency =
        meta.latency().isNone() ? pacing.latency().apply(call.context()) : meta.latency();
    long firstDelay =
        latency.isNone() || latency.recorded()
            ? 0
            : random.nextLong(latency.minMillis(), latency.maxMillis() + 1);
    if (!latency.isNone()) {
      call.debug(
          "latency",
          () ->
              "delaying the answer by "
                  + (latency.recorded() ? "its recorded times" : firstDelay + " ms"));
    }
    double nanosPerRecordedMilli = latency.recorded() ? 1e6 / pacing.speed() : 0;

    List<Chunk> output = decorated(unshown.output());
    long delay = firstDelay * 1_000_000;
    long recordedMillis = 0;
    for (Chunk chunk :
        !faulted
            ? output
            : pacing.errorMode() == ErrorMode.TRUNCATE ? firstHalf(output) : List.<Chunk>of()) {
      skipIfInstant(latency, chunk.delayMillis());
      show(
          delay + (long) (chunk.delayMillis() * nanosPerRecordedMilli),
          chunk.channel(),
          chunk.data());
      recordedMillis += chunk.delayMillis();
      delay = 0;
    }
    if (faulted) {
      call.info(
          "fault",
          "injected at exchange "
              + call.context().exchangeIndex()
              + ": "
              + pacing.errorMode().name().toLowerCase(Locale.ROOT)
              + " with exit code "
              + pacing.errorExitCode());
      exit(delay, ExitStatus.exited(pacing.errorExitCode()));
    } else if (exchange.exit() != null) {
      skipIfInstant(latency, Math.max(0, exchange.durationMillis() - recordedMillis));
      exit(
          delay
              + (long)
                  (Math.max(0, exchange.durationMillis() - recordedMillis) * nanosPerRecordedMilli),
          exchange.exit());
    }
  }

  private void skipIfInstant(Latency latency, long recordedMillis) {
    if (latency.isNone()) {
      call.skipDelay(recordedMillis);
    }
  }

  void exit(long delayNanos, ExitStatus status) {
    ended = true;
    delivery.deliver(delayNanos, () -> listener.exited(status));
  }

  private void show(long delayNanos, Channel channel, Bytes data) {
    if (!data.isEmpty()) {
      delivery.deliver(delayNanos, () -> listener.output(channel, data));
    }
  }

  /**
   * Applies the output decorators. If one changes a channel, its chunks are merged into the first.
   */
  private List<Chunk> decorated(List<Chunk> output) {
    List<Chunk> chunks = output;
    for (OutputDecorator decorator : call.settings().outputDecorators()) {
      for (Channel channel : Channel.values()) {
        Bytes before = Exchange.of(null).withOutput(chunks).bytes(channel);
        Bytes after =
            before.isEmpty() && channel == Channel.STDERR
                ? before
                : call.ask(decorator, () -> decorator.decorate(before, call.context()));
        if (!after.equals(before)) {
          call.debug(
              "decorator",
              () ->
                  decorator.name()
                      + " changed the output of exchange "
                      + call.context().exchangeIndex());
          chunks = replaced(chunks, channel, after);
        }
      }
    }
    return chunks;
  }

  private static List<Chunk> replaced(List<Chunk> chunks, Channel channel, Bytes data) {
    var result = new ArrayList<Chunk>();
    boolean placed = false;
    for (Chunk chunk : chunks) {
      if (chunk.channel() != channel || !placed) {
        result.add(chunk.channel() == channel ? chunk.withData(data) : chunk);
        placed |= chunk.channel() == channel;
      }
    }
    if (!placed) {
      result.add(new Chunk(0, channel, data));
    }
    return result;
  }

  private static List<Chunk> firstHalf(List<Chunk> output) {
    long left = output.stream().mapToLong(chunk -> chunk.data().length()).sum() / 2;
    var half = new ArrayList<Chunk>();
    for (int i = 0; left > 0; i++) {
      Bytes data = output.get(i).data();
      half.add(output.get(i).withData(data.slice(0, (int) Math.min(left, data.length()))));
      left -= data.length();
    }
    return half;
  }
}
