module example {
  requires dev.ccontrol.replay.starter;
}
