// Connects the official client to `ccontrol mcp ARGS`, for McpIT.
// Each line of stdin is {"name": TOOL, "arguments": {...}}, and gets its result as a line of stdout.
// The first line that is printed has the server's process id and its tools.
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, ...args] = process.argv.slice(2);
const transport = new StdioClientTransport({ command, args, env: process.env });
const client = new Client({ name: "ccontrol-test", version: "1" });

// The client reports here any line of the server's stdout that is not protocol.
client.onerror = (error) => {
  console.error(error);
  process.exit(1);
};

await client.connect(transport);
console.log(JSON.stringify({ pid: transport.pid, ...(await client.listTools()) }));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await client.callTool(JSON.parse(line))));
}
await client.close();
