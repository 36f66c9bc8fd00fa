/** A scripted model behind the OpenAI chat-completions protocol, on loopback. With nothing queued it says "ok". */
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

// biome-ignore lint/suspicious/noExplicitAny: records from Pi are asserted on, not typed
export type Json = any;

export interface ModelRequest {
  system: string;
  tools: Json[];
  messages: Json[];
}

export const textOf = (content: Json): string =>
  typeof content === "string" ? content : (content ?? []).map((part: Json) => part.text ?? "").join("");

export class Model {
  readonly requests: ModelRequest[] = [];
  readonly #replies: Json[] = [];
  #calls = 0;
  readonly #server = createServer(async (request, response) => {
    const { messages, tools = [], model }: Json = await json(request).catch(() => ({}));
    if (!messages) return void response.end();
    const system = textOf(messages.find(({ role }: Json) => role === "system" || role === "developer")?.content);
    this.requests.push({ system, tools: tools.map((tool: Json) => tool.function), messages });
    const reply = this.#replies.shift() ?? { content: "ok" };
    const chunks = [
      { delta: { role: "assistant", ...reply }, finish_reason: null },
      { delta: {}, finish_reason: reply.tool_calls ? "tool_calls" : "stop" },
    ].map((choice) => JSON.stringify({ id: "scripted", model, choices: [{ index: 0, ...choice }] }));
    response.writeHead(200, { "content-type": "text/event-stream", connection: "close" });
    response.end([...chunks, "[DONE]"].map((data) => `data: ${data}\n\n`).join(""));
  });

  static async start(): Promise<Model> {
    const model = new Model();
    await new Promise<void>((resolve) => model.#server.listen(0, "127.0.0.1", resolve));
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/v1`;
  }

  say(content: string): this {
    this.#replies.push({ content });
    return this;
  }

  callTool(name: string, args: object = {}): this {
    return this.callTools([[name, args]]);
  }

  /** Several calls in one assistant message. */
  callTools(calls: [name: string, args: object][]): this {
    const tool_calls = calls.map(([name, args], index) => ({
      index,
      id: `call_${++this.#calls}`,
      type: "function",
      function: { name, arguments: JSON.stringify(args) },
    }));
    this.#replies.push({ tool_calls });
    return this;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
