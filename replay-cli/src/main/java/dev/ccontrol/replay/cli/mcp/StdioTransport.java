package dev.ccontrol.replay.cli.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import io.modelcontextprotocol.spec.McpServerTransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Carries the SDK's messages, one on each line.
 *
 * <p>The SDK's own {@code StdioServerTransportProvider} is not used for three reasons. It stops
 * reading for good at a line that it cannot parse, drops the answers that are still due when stdin
 * ends, and tells nobody of either, so the programs would run on.
 */
final class StdioTransport implements McpServerTransportProvider, McpServerTransport {
  private static final String PARSE_ERROR =
      "{\"jsonrpc\":\"2.0\",\"id\":null,\"error\":{\"code\":-32700,\"message\":\"the line is not a JSON-RPC message\"}}";

  private final McpJsonMapper json;
  private final InputStream in;
  private final OutputStream out;
  private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();
  private volatile Runnable onEnd = () -> {};
  private @Nullable McpServerSession session;

  StdioTransport(McpJsonMapper json, InputStream in, OutputStream out) {
    this.json = json;
    this.in = in;
    this.out = out;
  }

  @Override
  public void setSessionFactory(McpServerSession.Factory factory) {
    session = factory.create(this);
  }

  /** Starts reading, and calls {@code onEnd} when the client has closed either stream. */
  void start(Runnable onEnd) {
    this.onEnd = onEnd;
    var reader = new Thread(this::read, "ccontrol-mcp-read");
    reader.setDaemon(true);
    reader.start();
  }

  private void read() {
    try {
      var lines = new BufferedReader(new InputStreamReader(in, UTF_8));
      for (String line; (line = lines.readLine()) != null; ) {
        if (!line.isBlank()) {
          handle(line);
        }
      }
    } catch (IOException clientIsGone) {
      // This is the same as the end of the input.
    } finally {
      onEnd.run();
    }
  }

  private void handle(String line) {
    McpSchema.JSONRPCMessage message;
    try {
      message = McpSchema.deserializeJsonRpcMessage(json, line);
    } catch (IOException | RuntimeException e) {
      write(PARSE_ERROR);
      return;
    }
    unanswered.removeIf(CompletableFuture::isDone);
    unanswered.add(requireNonNull(session).handle(message).onErrorComplete().toFuture());
  }

  /** Waits until each request so far has its answer, but no longer than this. */
  void awaitAnswers(long millis) {
    CompletableFuture.allOf(unanswered.toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, millis, TimeUnit.MILLISECONDS)
        .join();
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.fromCallable(() -> json.writeValueAsString(message)).doOnNext(this::write).then();
  }

  private synchronized void write(String line) {
    try {
      out.write((line + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException clientIsGone) {
      onEnd.run();
    }
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return json.convertValue(data, type);
  }

  @Override
  public Mono<Void> notifyClients(String method, Object params) {
    return requireNonNull(session).sendNotification(method, params);
  }

  @Override
  public List<String> protocolVersions() {
    return McpServerTransportProvider.super.protocolVersions();
  }

  @Override
  public void close() {
    onEnd.run();
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.fromRunnable(this::close);
  }
}
