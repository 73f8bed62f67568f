package dev.ccontrol.replay.internal.stub;

import dev.ccontrol.replay.launch.Launch;
import dev.ccontrol.replay.stub.CommandPattern;
import dev.ccontrol.replay.stub.Stub;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/** The stubs of one scope, newest first. Thread-safe. */
public final class Stubs {
  private final Deque<StubDefinition> stubs = new ConcurrentLinkedDeque<>();

  /** Adds a stub, which no call sees until {@code setUp} has returned. */
  public Stub add(CommandPattern pattern, Consumer<Stub> setUp) {
    var stub = new StubDefinition(pattern);
    setUp.accept(stub);
    stubs.addFirst(stub);
    return stub;
  }

  /** Returns whether any stub was made for the program with this file name. */
  public boolean has(String program) {
    return stubs.stream().anyMatch(stub -> stub.program().equals(program));
  }

  /** Takes one answer from the newest stub that has one for this launch. */
  public Optional<StubAnswer> answer(Launch launch) {
    for (StubDefinition stub : stubs) {
      Optional<StubAnswer> answer = stub.answer(launch);
      if (answer.isPresent()) {
        return answer;
      }
    }
    return Optional.empty();
  }
}
