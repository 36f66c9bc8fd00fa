/** The run's private folder, in which a child process of the server leaves its inspector's address when it listens. */
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";

const POLL_MS = 10;
export const INSPECTOR_URL = /ws:\/\/127\.0\.0\.1:\d+\/[\w-]+/;

export function announcementsFolder(stateDir: string, runId: string): string {
  return join(stateDir, "trace-children", runId);
}

export class Announcements {
  readonly folder: string;
  #timer: NodeJS.Timeout | undefined;

  constructor(stateDir: string, runId: string) {
    this.folder = announcementsFolder(stateDir, runId);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
  }

  /** Polls, since a development machine is often out of file watches. */
  watch(onChild: (pid: number, url: URL) => void, onError: (error: unknown) => void): void {
    this.#timer = setInterval(() => {
      try {
        for (const name of readdirSync(this.folder).filter((each) => /^\d+$/.test(each))) {
          const [url] = INSPECTOR_URL.exec(readFileSync(join(this.folder, name), "utf8")) ?? [];
          rmSync(join(this.folder, name));
          if (url) onChild(Number(name), new URL(url));
        }
      } catch (error) {
        onError(error);
      }
    }, POLL_MS).unref();
  }

  stopWatching(): void {
    clearInterval(this.#timer);
  }

  /** A failure does no harm: the folder is empty by now, or names only inspectors that have closed. */
  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true }).catch(() => {});
  }
}
