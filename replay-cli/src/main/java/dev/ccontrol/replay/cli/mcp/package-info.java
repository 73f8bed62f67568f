/**
 * {@code ccontrol mcp}. The SDK is in {@code lib/mcp}, which the launcher adds to the classpath for
 * this command alone. Help and completion load {@code McpCommand}, so it names none of the SDK's
 * types.
 */
@NullMarked
package dev.ccontrol.replay.cli.mcp;

import org.jspecify.annotations.NullMarked;
