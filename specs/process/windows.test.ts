/** Windows cannot be run here, so its system calls are handed in. */
import { expect, test } from "bun:test";
import { launcherInterpreters, replaceJunction, signalTree } from "../../extensions/process/windows.ts";

const LIVE = 7;

function signalled(pid: number, signal, systemRoot: string | undefined = "D:\\Win") {
  const calls: string[] = [];
  const record = (how: string) => (program, args) => void calls.push([how, program, ...args].join(" "));
  const system = { systemRoot, exists: (id) => id === LIVE, start: record("start"), runToEnd: record("wait") };
  return [signalTree(system, pid, signal), ...calls];
}

test("taskkill runs by its full path, and is waited for only on SIGKILL", () => {
  expect(signalled(LIVE, "SIGINT")).toEqual([true, "start D:\\Win\\System32\\taskkill.exe /pid 7 /T /F"]);
  expect(signalled(LIVE, "SIGKILL")).toEqual([true, "wait D:\\Win\\System32\\taskkill.exe /pid 7 /T /F"]);
  expect(signalled(LIVE, "SIGINT", ".")[1]).toStartWith("start C:\\Windows\\System32\\taskkill.exe");
});

test("taskkill does not run for a dead id, or to ask", () => {
  expect([signalled(8, "SIGKILL"), signalled(8, 0), signalled(LIVE, 0)]).toEqual([[false], [false], [true]]);
});

test.each([
  ["pip", "MZ\0\0#!C:\\Python312\\python.exe\r\nPK\x03\x04", "C:\\Python312\\python.exe"],
  ["pipx", 'MZ\0#!"C:\\Users\\Zoë B\\pipx\\Scripts\\python.exe"\nPK', "C:\\Users\\Zoë B\\pipx\\Scripts\\python.exe"],
  ["uv", "MZ\0PK\x05\x06\0\0d:\\uv\\tools\\Scripts\\python.exe\x1e\0\0\0UVSC", "d:\\uv\\tools\\Scripts\\python.exe"],
])("the interpreter is read from the launcher that %s writes", (_installer, content, python) => {
  expect(launcherInterpreters("C:\\bin\\cgc.exe", content)[0]).toBe(python);
});

test("a launcher that names no interpreter has it beside itself, or above Scripts", () => {
  expect(launcherInterpreters("C:\\conda\\Scripts\\cgc.exe", "MZ")).toEqual([
    "C:\\conda\\Scripts\\python.exe",
    "C:\\conda\\python.exe",
  ]);
});

/** Junctions by name, in a folder where nothing can be renamed over one. */
function folderOf(junctions: Record<string, string>, held?: string) {
  const failure = (code: string) => Object.assign(new Error(code), { code });
  return {
    junctions,
    async rename(from: string, to: string) {
      if (!(from in junctions)) throw failure("ENOENT");
      if (to in junctions || from === held) throw failure("EPERM");
      junctions[to] = junctions[from];
      delete junctions[from];
    },
    unlink: async (link: string) => void delete junctions[link],
  };
}

test.each([
  ["first", { fresh: "new" }],
  ["second", { fresh: "new", venv: "old" }],
])("a %s setup leaves one junction, to the new environment", async (_which, junctions) => {
  const folder = folderOf(junctions);
  await replaceJunction(folder, "fresh", "venv");
  expect(folder.junctions).toEqual({ venv: "new" });
});

test.each(["fresh", "venv"])("if %s cannot be renamed, the old environment stays in use", async (held) => {
  const folder = folderOf({ fresh: "new", venv: "old" }, held);
  await expect(replaceJunction(folder, "fresh", "venv")).rejects.toThrow("EPERM");
  expect(folder.junctions).toEqual({ fresh: "new", venv: "old" });
});
