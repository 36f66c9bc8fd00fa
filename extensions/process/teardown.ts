/** Ends our children when Pi goes without a `session_shutdown`: on a crash, a signal or SIGKILL. */
import { hasProcessGroups, killLeftovers } from "./platform.ts";
import { type OrphanSignal, type Reaper, startReaper } from "./reaper.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Children come in bursts, and one reaper should serve a whole burst. */
const REAPER_LINGER_MS = 1000;

/** A live process group, as its owner sees it. */
export interface ProcessGroup {
  leader: number;
  whenOrphaned: OrphanSignal;
  /** Must be synchronous: at `exit` nothing runs later. */
  killNow(): void;
}

interface Registry {
  groups: Set<ProcessGroup>;
  armed: Set<string>;
  reaper?: Reaper;
  linger?: NodeJS.Timeout;
}

// `/reload` evaluates this module again while process listeners stay, so the registry lives on the process.
const holder = globalThis as Record<symbol, Registry | undefined>;
const key = Symbol.for("pi-cgc.teardown.v1");
holder[key] ??= { groups: new Set(), armed: new Set() };
const registry = holder[key];

/** Puts a group under every teardown path. Returns the function that takes it out again. */
export function registerForTeardown(group: ProcessGroup): () => void {
  arm();
  registry.groups.add(group);
  tellReaper();
  return () => {
    killLeftovers(group.leader);
    registry.groups.delete(group);
    tellReaper();
  };
}

function killAll(): void {
  for (const group of registry.groups) group.killNow();
  registry.reaper?.watch(new Map());
}

/** Runs at every spawn, because Pi survives a SIGINT while it is suspended, and that uses up our listener. */
function arm(): void {
  if (!registry.armed.has("exit")) process.on("exit", killAll);
  registry.armed.add("exit");
  for (const signal of SIGNALS.filter((each) => !registry.armed.has(each))) {
    registry.armed.add(signal);
    process.prependOnceListener(signal, () => {
      registry.armed.delete(signal);
      killAll();
      // Pi takes a second signal as an order to skip its own shutdown, so raise it only if nobody else listens.
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });
  }
}

function tellReaper(): void {
  if (!hasProcessGroups) return;
  clearTimeout(registry.linger);
  registry.reaper ??= startReaper();
  registry.reaper.watch(new Map([...registry.groups].map((group) => [group.leader, group.whenOrphaned])));
  if (registry.groups.size > 0) return;
  registry.linger = setTimeout(() => {
    registry.reaper?.dismiss();
    registry.reaper = undefined;
  }, REAPER_LINGER_MS).unref();
}
