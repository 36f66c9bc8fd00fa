/** Pi's own interface in a real terminal, through tmux. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type PiOptions, preparePi } from "./pi.ts";
import { isAlive } from "./processes.ts";
import { type Sandbox, until } from "./sandbox.ts";

export async function startTerminal(
  box: Sandbox,
  cwd: string,
  options: PiOptions & { columns?: number; rows?: number } = {},
) {
  const { model, argv, env } = await preparePi(box, options);
  const socket = join(box.root, `tmux-${new URL(model.url).port}`);
  const tmux = (...args: string[]): string =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], { env, encoding: "utf8", stdio: "pipe" });
  const size = ["-x", String(options.columns ?? 100), "-y", String(options.rows ?? 40)];
  const keepOpen = ["start-server", ";", "set", "-g", "remain-on-exit", "on", ";", "set", "-g", "extended-keys", "on"];
  tmux(...keepOpen, ";", "new-session", "-d", ...size, "-c", cwd, "-e", "COLORTERM=truecolor", ...argv);
  const pid = Number(tmux("display-message", "-p", "#{pane_pid}"));
  box.defer(() => {
    tmux("kill-server");
    return until("Pi to leave its terminal", () => !isAlive(pid));
  });

  /** What is on the screen; with `colours`, escape sequences included. */
  const screen = (colours = false): string => tmux("capture-pane", colours ? "-pe" : "-p");
  const waitFor = (pattern: RegExp): Promise<string> =>
    until(String(pattern), () => [screen()].find((text) => pattern.test(text))).catch((error) => {
      throw new Error(`${error.message}\n${screen()}`);
    });
  await waitFor(/\bm\s*$/m); // The model's name ends Pi's footer.

  return {
    model,
    pid,
    tmux,
    screen,
    waitFor,
    /** tmux key names: `Enter`, `Down`, `Escape`, `q`. */
    press: (...keys: string[]): void => void tmux("send-keys", ...keys),
    /** Types a line and submits it. */
    async submit(text: string): Promise<void> {
      tmux("send-keys", "-l", text);
      await sleep(300); // Text and Enter in one burst would count as a paste.
      tmux("send-keys", "Enter");
    },
  };
}
