/**
 * `npm run guide`: plays the task of docs/guide.md in real Pi and real cgc, on the source of click, with a scripted
 * model. It prints the transcript and writes the pictures in docs/images/. It needs tmux.
 */
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpus } from "../bench/corpora.ts";
import { commit, git, PROJECT, Sandbox, writeFiles } from "../specs/support/sandbox.ts";
import { startTerminal } from "../specs/support/terminal.ts";
import { screenshot } from "./screenshot.ts";

/** Tall enough for the whole transcript. */
const SCREEN = { columns: 120, rows: 400 };
const INBOX_SCREEN = ["-x", "90", "-y", "24"];
const RENAME = "sed -i 's/\\bterm_len\\b/visible_width/g'";
const QUESTION = {
  title: "Keep term_len as an alias?",
  blocks: [
    { type: "markdown", text: "The module is private, but other packages may import the old name from it." },
    { type: "code", path: "src/click/_compat.py", startLine: 536, endLine: 537 },
  ],
  response: { type: "choice", options: ["No, it is private", "Yes, with a deprecation warning"] },
};

function copyOfClick(box: Sandbox): string {
  const repo = box.folder("home/click");
  cpSync(corpus("click"), repo, { recursive: true });
  git(repo, "init", "-q");
  commit(repo);
  return repo;
}

/** The rows of a screen from the one that holds `first`, up to the one that holds `next`. */
function crop(screen: string, first: string, next: string): string {
  const rows = screen.split("\n");
  const start = rows.findIndex((row) => row.includes(first));
  const end = rows.findIndex((row) => row.includes(next));
  if (start < 0 || end < start) throw new Error(`The screen does not show "${first}" above "${next}":\n${screen}`);
  return rows.slice(start, end).join("\n");
}

function savePicture(name: string, screen: string): void {
  writeFileSync(join(PROJECT, "docs/images", name), screenshot(screen));
}

const box = new Sandbox();
try {
  writeFiles(box.agentDir, { "settings.json": JSON.stringify({ theme: "dark", quietStartup: true }) });
  const pi = await startTerminal(box, copyOfClick(box), SCREEN);
  const capture = (): string => pi.tmux("capture-pane", "-peN");
  const step = async (input: string, done: RegExp): Promise<void> => {
    await pi.submit(input);
    await pi.waitFor(done);
  };

  await pi.waitFor(/cgc: unindexed/);
  await step("/cgc index", /cgc: clean/);
  await step("/cgc symbol term_len --limit 3", /Callers \(3 of/);

  pi.model.callTool("bash", { command: `${RENAME} src/click/{_compat,_textwrap,formatting}.py` });
  pi.model.say("Done: term_len is now visible_width everywhere.");
  await step("Rename term_len to visible_width.", /This run left[\s\S]*cgc: clean/);
  await step("/cgc impact", /Broken \(/);
  savePicture("check.svg", crop(capture(), "Rename term_len", "Changed, and no test"));

  pi.model.callTool("bash", { command: `${RENAME} src/click/_termui_impl.py tests/test_compat.py` });
  pi.model.callTool("post_to_inbox", QUESTION).say("I fixed the rest, and left a question in your inbox.");
  await step("Fix the rest.", /in your inbox[\s\S]*inbox: 1 open/);

  await step("/cgc impact", /No removal, move or new signature breaks a line/);
  console.log(pi.screen().trimEnd());

  pi.tmux("resize-window", ...INBOX_SCREEN);
  await step("/inbox", /enter open/);
  pi.press("Enter");
  await pi.waitFor(/def visible_width/);
  savePicture("inbox-card.svg", capture());
  pi.model.say("Then the rename is complete.");
  pi.press("1", "Enter", "q");
  await pi.waitFor(/rename is complete/);
} finally {
  await box.close();
}
