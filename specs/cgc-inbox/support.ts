/** One Pi for a whole test file, moved from workspace to workspace, since starting Pi is what these tests pay for. */
import { afterAll, beforeAll, expect } from "bun:test";
import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { openInbox } from "../../extensions/inbox/inbox.ts";
import { createRunner } from "../../extensions/process/runner.ts";
import { textOf } from "../support/model.ts";
import { type Pi, type PiOptions, startPi } from "../support/pi.ts";
import { CGC, type Files, git, Sandbox } from "../support/sandbox.ts";

export const numberedLines = (count: number): string =>
  Array.from({ length: count }, (_, index) => `const line${index + 1} = ${index + 1};\n`).join("");

/** The inbox needs no cgc, so none is within reach. */
export function withoutCgc(box: Sandbox, env = {}): PiOptions {
  const folders = (box.env.PATH ?? "").split(delimiter).filter((folder) => folder !== dirname(CGC));
  return { env: { PATH: folders.join(delimiter), CGC_LIFECYCLE_ENABLED: "false", ...env } };
}

/** A repository called `acme/shop`, and a maker of code blocks at its first commit. */
export function shop(box: Sandbox, files: Files = { "a.ts": numberedLines(100) }) {
  const repo = box.repo(`shop-${randomUUID().slice(0, 8)}`, files);
  git(repo, "remote", "add", "origin", "https://github.com/acme/shop.git");
  const sha = git(repo, "rev-parse", "HEAD");
  const code = (fields = {}) => ({
    type: "code",
    repo: "acme/shop",
    path: "a.ts",
    startLine: 10,
    endLine: 12,
    sha,
    ...fields,
  });
  return { repo, sha, short: sha.slice(0, 7), code };
}

/** Gives a shop's first commit a fixed date, and so the id that the items in `goldens/released/` name. */
export function redate(repo: string): string {
  const who = "test <test@example.invalid> 1700000000 +0000";
  const file = join(repo, ".git/dated");
  writeFileSync(file, `tree ${git(repo, "rev-parse", "HEAD^{tree}")}\nauthor ${who}\ncommitter ${who}\n\nfirst\n`);
  const sha = git(repo, "hash-object", "-w", "-t", "commit", file);
  git(repo, "reset", "-q", sha);
  return sha;
}

export function storedFiles(box: Sandbox): string[] {
  const folder = join(box.agentDir, "cgc/inbox");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const isItemFile = (each) => each.isFile() && /\.(json|answer|sent|tmp)$/.test(each.name);
  return names.filter(isItemFile).map((each) => join(each.parentPath, each.name));
}

export class Desk {
  readonly box: Sandbox;
  pi!: Pi;

  constructor(box: Sandbox) {
    this.box = box;
  }

  async start(cwd: string, options: PiOptions = {}): Promise<this> {
    this.pi = await startPi(this.box, cwd, { ...withoutCgc(this.box), ...options });
    return this;
  }

  enter(cwd: string): Promise<void> {
    return this.pi.enter(this.box, cwd);
  }

  async shop(files?: Files) {
    const made = shop(this.box, files);
    await this.enter(made.repo);
    return made;
  }

  /** Several posts in one run. Results are in the order of the posts. */
  async attempt(...posts: object[]) {
    const from = this.pi.events.length;
    this.pi.model
      .callTools(posts.map((post) => ["post_to_inbox", { title: "A question", blocks: [], ...post }]))
      .say("done");
    await this.pi.prompt("go");
    const order = ({ toolCallId }) => Number(toolCallId.replace("call_", ""));
    const ends = this.pi.events.slice(from).filter(({ type }) => type === "tool_execution_end");
    return ends
      .sort((a, b) => order(a) - order(b))
      .map(({ isError, result }) => ({ isError, text: textOf(result.content), id: result.details?.id }));
  }

  async post(post: object): Promise<string> {
    const [result] = await this.attempt(post);
    expect(result.text).toStartWith("Posted");
    return result.id;
  }

  async inbox(args: string): Promise<string> {
    return (await this.pi.prompt(`/inbox ${args}`)).notices.join("\n");
  }

  async show(...blocks: object[]): Promise<string> {
    return this.inbox(`show ${await this.post({ blocks })}`);
  }

  /** Answers, and waits for the turn that this starts. */
  async answer(id: string, text: string): Promise<void> {
    const from = this.pi.events.length;
    expect(await this.inbox(`answer ${id} ${text}`)).toBe(`Answered ${id}.`);
    await this.settled(from);
  }

  settled(from: number): Promise<unknown> {
    return this.pi.waitFor("the run's end", ({ type }) => type === "agent_settled", from);
  }

  /** The answers in the model's latest request. */
  get heard(): string[] {
    const messages = this.pi.model.requests.at(-1)?.messages ?? [];
    return messages.map(({ content }) => textOf(content)).filter((text) => text.startsWith("The user answered"));
  }

  fileOf(id: string): string {
    return storedFiles(this.box).find((file) => file.endsWith(`${id}.json`)) as string;
  }
}

export function sharedDesk(options: PiOptions = {}): Desk {
  const desk = new Desk(new Sandbox());
  beforeAll(() => desk.start(desk.box.folder("start"), options));
  afterAll(async () => {
    await desk.box.close();
    expect(desk.pi.errors).toEqual([]);
  });
  return desk;
}

/** An inbox in a session of its own with no Pi around it, and the messages that its agent is sent. */
export async function inboxInProcess(box: Sandbox, cwd: string) {
  const runner = createRunner();
  box.defer(() => runner.close());
  const session = {
    id: randomUUID(),
    cwd,
    runner,
    agentDir: box.agentDir,
    stateDir: join(box.agentDir, "cgc"),
    signal: new AbortController().signal,
    config: { inbox: { enabled: false } },
    onClose: (cleanup) => box.defer(cleanup),
  };
  const messages = [];
  const agent = { sendMessage: (message) => messages.push(message), isRunning: () => false, earlierPosts: () => [] };
  const inbox = await openInbox(session, agent);
  return { inbox, messages };
}
