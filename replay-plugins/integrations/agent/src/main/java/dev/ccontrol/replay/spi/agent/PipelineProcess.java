package dev.ccontrol.replay.spi.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.TimeUnit;

/** A process in a pipeline, which hides the streams that lead to its neighbours. */
final class PipelineProcess extends Process {
  private final Process process;
  private final OutputStream stdin;
  private final InputStream stdout;

  PipelineProcess(Process process, boolean first, boolean last) throws IOException {
    this.process = process;
    this.stdin = first ? process.getOutputStream() : OutputStream.nullOutputStream();
    this.stdout = last ? process.getInputStream() : InputStream.nullInputStream();
    if (!first) {
      stdin.close();
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return stdin;
  }

  @Override
  public InputStream getInputStream() {
    return stdout;
  }

  @Override
  public InputStream getErrorStream() {
    return process.getErrorStream();
  }

  @Override
  public int waitFor() throws InterruptedException {
    return process.waitFor();
  }

  @Override
  public boolean waitFor(long timeout, TimeUnit unit) throws InterruptedException {
    return process.waitFor(timeout, unit);
  }

  @Override
  public int exitValue() {
    return process.exitValue();
  }

  @Override
  public boolean isAlive() {
    return process.isAlive();
  }

  @Override
  public void destroy() {
    process.destroy();
  }

  @Override
  public Process destroyForcibly() {
    process.destroyForcibly();
    return this;
  }

  @Override
  public boolean supportsNormalTermination() {
    return true;
  }

  @Override
  public ProcessHandle toHandle() {
    return process.toHandle();
  }

  @Override
  public String toString() {
    return process.toString();
  }
}
