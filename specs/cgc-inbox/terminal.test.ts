import { expect } from "bun:test";
import { globSync } from "node:fs";
import { dirname } from "node:path";
import { textOf } from "../support/model.ts";
import { commit, Sandbox, until, writeFiles } from "../support/sandbox.ts";
import { startTerminal } from "../support/terminal.ts";
import { terminalTest } from "../support/terminal-test.ts";
import { numberedLines, shop, storedFiles, withoutCgc } from "./support.ts";

async function openItem(box, repo, post, theme, size = { columns: 60, rows: 44 }) {
  writeFiles(box.agentDir, { "settings.json": JSON.stringify({ theme }) });
  const terminal = await startTerminal(box, repo, { ...withoutCgc(box), ...size });
  terminal.tmux("set", "-g", "set-clipboard", "on");
  terminal.model.callTool("post_to_inbox", post).say("All posted.");
  await terminal.submit("go");
  const transcript = await terminal.waitFor(/All posted[\s\S]*inbox: 1 open/);
  await terminal.submit("/inbox");
  await terminal.waitFor(/enter open/);
  terminal.press("Enter");
  const heard = () => textOf(terminal.model.requests.at(-1).messages.at(-1).content);
  const answer = () => until("the answer", () => /Answer: (.*)/s.exec(heard())?.[1]);
  return { ...terminal, transcript, answer };
}

/** The red channel of the background that the row with this text is lit with. */
const lightness = (screen, text) =>
  Number(/\[48;2;(\d+)/.exec(screen.split("\n").find((row) => row.includes(text)))?.[1]);

terminalTest("The board is driven by the keyboard", async () => {
  await using box = new Sandbox();
  const { repo, sha, short, code } = shop(box, { "a b.ts": numberedLines(100) });
  writeFiles(repo, { "a b.ts": `// new\n${numberedLines(100).replaceAll("line9", "later9")}` });
  const later = commit(repo);
  const blocks = [
    code({ path: "a b.ts", startLine: 70, endLine: 71 }),
    code({ path: "a b.ts", startLine: 81, endLine: 81, sha: later }),
  ];
  const post = { title: "Which?", blocks, response: { type: "choice", options: ["Keep", "Drop"] } };
  const { transcript, press, waitFor, screen, tmux, answer } = await openItem(box, repo, post, "dark");
  expect(transcript).toMatch(new RegExp(`post_to_inbox Which\\?\n a b.ts:70-71 at ${short}\n`));
  await waitFor(/moved to a b.ts:71-72[\s\S]*are the same/);
  expect(lightness(screen(true), "line70")).toBeLessThan(100);
  expect(lightness(screen(true), "line69")).toBeNaN();
  expect(screen(true)).toMatch(/\[38;2;[\d;]+mconst\W\[[\d;]+m line70/);

  press("c");
  await waitFor(/Copied 2 lines/);
  expect(tmux("show-buffer")).toBe("const line70 = 70;\nconst line71 = 71;");
  press("p");
  await waitFor(/is on no remote branch/);
  expect(tmux("show-buffer")).not.toContain("github");
  press("p");
  await waitFor(/Copied the permalink/);
  expect(tmux("show-buffer")).toBe(`https://github.com/acme/shop/blob/${sha}/a%20b.ts#L70-L71`);

  press("o");
  const first = await waitFor(new RegExp(`At ${short}: a b.ts\n.*\n +67 │[\\s\\S]*70 ┃[\\s\\S]*line100`));
  expect(first).not.toContain("later");
  press("Home");
  await waitFor(/ 1 │ const line1 =/);
  press("NPage");
  await waitFor(/─\n +39 │/);
  press("q", "Tab", "o");
  const second = await waitFor(new RegExp(`At ${later.slice(0, 7)}: a b.ts[\\s\\S]*81 ┃[\\s\\S]*later99`));
  expect(second).not.toContain("line99");

  press("q", "a", "Down", "Enter");
  expect(await answer()).toBe("Drop");
  expect(await waitFor(/Answer: Drop/)).not.toContain("inbox: 1 open");
});

terminalTest("A card fits 60 columns in the light theme", async () => {
  await using box = new Sandbox();
  const wide = "漢字".repeat(20);
  const source = `def f():\r\n\t"""\r\n\tone\r\n\ttwo\r\n\tthree\r\n\tfor x\r\n\t"""\r\n\treturn "${wide}\x1b[2J" # end\r\n`;
  const { repo, code } = shop(box, { "a.py": source });
  const blocks = [
    { type: "markdown", text: "**Bold** \x1b]0;title\x07" },
    code({ path: "a.py", startLine: 7, endLine: 8 }),
    code({ sha: "f".repeat(40) }),
  ];
  const post = { title: `\x1b[2J${wide}`, blocks, response: { type: "text" } };
  const { transcript, press, submit, waitFor, screen, answer } = await openItem(box, repo, post, "light");
  expect(transcript).toContain("\\x1b[2J");
  const text = await waitFor(/are the same[\s\S]*fffffff is not here/);
  expect(text).toContain("Bold \\x1b]0;title\\x07");
  const pinned = text.split("\n").flatMap((row) => row.split("┃ ")[1] ?? []);
  expect(pinned.join("")).toBe(`    """    return "${wide}\\x1b[2J" # end`);
  expect(lightness(screen(true), '"""')).toBeGreaterThan(180);
  // The card starts inside a docstring, whose words are not keywords.
  expect(screen(true)).toContain("    for x");

  press("Tab");
  await waitFor(/f Fetch/);
  press("a");
  await waitFor(/Your answer/);
  await submit("quite so");
  expect(await answer()).toBe("quite so");
});

terminalTest("At 80 by 24 the options and the question stay in view, and a reply keeps its lines", async () => {
  await using box = new Sandbox();
  const { repo } = shop(box, {});
  writeFiles(repo, { "new.ts": numberedLines(70) });
  const blocks = [{ type: "code", path: "new.ts", startLine: 1, endLine: 60 }];
  const post = { title: "Keep these?", blocks, response: { type: "choice", options: ["Keep", "Drop"] } };
  const { press, submit, waitFor, tmux, answer } = await openItem(box, repo, post, "dark", { columns: 80, rows: 24 });
  await waitFor(/on main\n[\s\S]*uncommitted at the time[\s\S]*more rows[\s\S]*1\. Keep\n 2\. Drop/);
  press("a", "Down", "Down");
  await waitFor(/Keep these\?[\s\S]*line1 =[\s\S]*› Reply in your own words/);
  press("Enter");
  await waitFor(/Your answer/);
  const pasted = `${numberedLines(12)}  // last`;
  press("Space", "q", "C-j");
  tmux("set-buffer", pasted, ";", "paste-buffer", "-p");
  await waitFor(/Keep these\?[\s\S]*line1 =[\s\S]*paste #1/);
  press("C-c");
  await waitFor(/All posted/);
  await submit("/inbox");
  await waitFor(/enter open/);
  press("Enter", "w");
  await waitFor(/Your answer[\s\S]*line12 =/);
  press("Enter");
  expect(await answer()).toBe(` q\n${pasted}`);
});

terminalTest("A draft outlives its session, and a reply is taken as it is typed", async () => {
  await using box = new Sandbox();
  const { repo } = shop(box, {});
  const post = { title: "How many retries?", blocks: [], response: { type: "choice", options: ["Five", "None"] } };
  const { press, submit, waitFor, answer } = await openItem(box, repo, post, "dark");
  press("w");
  await waitFor(/Your answer/);
  press("2", "C-c");
  await waitFor(/All posted/);
  await submit("/new");
  await waitFor(/New session started[\s\S]*inbox: 1 open/);
  await submit("/inbox");
  await waitFor(/enter open/);
  press("Enter", "w");
  await waitFor(/Your answer:\n.*\n 2/);
  press("Enter");
  expect(await answer()).toBe("2");
  expect(globSync("**/*.draft", { cwd: box.agentDir })).toEqual([]);
});

terminalTest("The board keeps up with other sessions and with tangled input", async () => {
  await using box = new Sandbox();
  const { repo, code } = shop(box, { "a.ts": `${"x".repeat(1000)}END\n` });
  const blocks = [
    code({ startLine: 1, endLine: 1 }),
    ...[">", "- ", "1. "].map((mark) => ({ type: "markdown", text: `${mark.repeat(6000)}a` })),
  ];
  const { press, waitFor, tmux, answer } = await openItem(
    box,
    repo,
    { title: "Tangled", blocks, response: { type: "done" } },
    "dark",
  );
  expect(await waitFor(/x…[\s\S]*are the same[\s\S]*>{58}/)).not.toContain("END");
  press("c");
  await waitFor(/Copied 1 line/);
  expect(tmux("show-buffer")).toEndWith("xEND");

  press("q");
  const folder = dirname(storedFiles(box)[0]);
  const earlier = { version: 1, postedAt: "2020-01-01T00:00:00Z", title: "From elsewhere", blocks: [] };
  writeFiles(folder, { "0000.json": JSON.stringify(earlier), "1111.json": "{" });
  await waitFor(/2 open[\s\S]*From elsewhere[\s\S]*› Tangled[\s\S]*cannot be read/);
  press("Enter", "a", "Enter");
  expect(await answer()).toBe("done");
  await waitFor(/› From elsewhere/);
  press("Enter", "x", "Enter");
  await waitFor(/Answer: done[\s\S]*inbox: 0 open, 1 unreadable/);
});
