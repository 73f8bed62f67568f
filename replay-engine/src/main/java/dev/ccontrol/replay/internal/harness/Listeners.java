package dev.ccontrol.replay.internal.harness;

import dev.ccontrol.replay.scenario.ActionResult;
import dev.ccontrol.replay.scenario.Observation;
import dev.ccontrol.replay.scenario.RunListener;
import dev.ccontrol.replay.scenario.RunResult;
import dev.ccontrol.replay.scenario.Step;
import dev.ccontrol.replay.scenario.StepResult;
import dev.ccontrol.replay.screen.Screen;
import java.util.List;
import java.util.function.Supplier;

/** Tells several listeners in turn. */
record Listeners(List<RunListener> all) implements RunListener {
  @Override
  public void started(Start start) {
    all.forEach(each -> each.started(start));
  }

  @Override
  public void stepStarted(Step step) {
    all.forEach(each -> each.stepStarted(step));
  }

  @Override
  public void drawn(Supplier<Screen> screen) {
    all.forEach(each -> each.drawn(screen));
  }

  @Override
  public void observed(Observation observation) {
    all.forEach(each -> each.observed(observation));
  }

  @Override
  public void stepEnded(StepResult result) {
    all.forEach(each -> each.stepEnded(result));
  }

  @Override
  public void acted(ActionResult result) {
    all.forEach(each -> each.acted(result));
  }

  @Override
  public void finished(RunResult result) {
    all.forEach(each -> each.finished(result));
  }
}
