module example {
  requires dev.ccontrol.replay.api;
  requires dev.ccontrol.replay.engine;
}
