// Calls the server with the TypeScript SDK, which checks each result against its schema, and prints what it got.
// The one argument is JSON: {modules, calls, prompt} and either {command, args} or {url, token}.
import { createRequire } from "node:module";

const job = JSON.parse(process.argv[2]);
const require = createRequire(`${job.modules}/`);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

const transport = job.url
  ? new StreamableHTTPClientTransport(new URL(job.url), {
      requestInit: { headers: { Authorization: `Bearer ${job.token}` } },
    })
  : new StdioClientTransport({ command: job.command, args: job.args, env: process.env });
const client = new Client({ name: "tests", version: "1" });
await client.connect(transport);

const seen = {
  instructions: client.getInstructions(),
  tools: (await client.listTools()).tools,
  prompts: (await client.listPrompts()).prompts,
  prompt: await client.getPrompt(job.prompt),
  results: [],
};
for (const call of job.calls) {
  seen.results.push(await client.callTool(call));
}
await client.close();
console.log(JSON.stringify(seen));
