/**
 * FalkorDB Lite is a Redis daemon that a cgc process starts, unless one already serves that database. It survives the
 * death of that process, and later ones use it but neither save nor stop it.
 */
import { unlink } from "node:fs/promises";
import { statOf } from "../workspace/stamp.ts";
import { patternOf } from "./wording.ts";

const LONG_PATH = /unix socket path too long/;
/** Only the server's log says why it did not start. cgc sees a closed socket, and falls back to Kuzu. */
const LOGGED = [patternOf("badServerFile"), LONG_PATH.source, "Permission denied"].join("|");

/** The cause of a failed start, where cgc's own first line would give only an exit code. */
export function startProblem(reason: string): string | undefined {
  if (LONG_PATH.test(reason)) return "FalkorDB Lite cannot start, because its database's path is too long for a socket";
  const port = /Port (\d+) is already occupied/.exec(reason)?.[1];
  if (port) return `FalkorDB Lite cannot start, because port ${port} is in use`;
  if (/_is_redis_running[\s\S]*JSONDecodeError/.test(reason)) {
    return "FalkorDB Lite cannot start until you delete the damaged .settings file beside its database";
  }
  const error = /FalkorDB Worker Critical Failure: (.+)/.exec(reason)?.[1];
  return error && `FalkorDB Lite cannot start: ${error}`;
}

/**
 * Just after a server has started, the paths of its pid file and socket are recorded in `<database>.settings`,
 * which is rewritten in place. A signal at that moment leaves the file empty, and every later start fails on it.
 */
export async function removeEmptySettings(database: string): Promise<void> {
  const settings = `${database}.settings`;
  const stats = statOf(settings);
  const isEmpty = stats?.isFile() && stats.size === 0;
  if (isEmpty) await unlink(settings).catch(() => {}); // If it stays, the failed start names it.
}

/** cgc waits just 5 s for a new server, and one that it found running may stop at any time. A retry may succeed. */
export function isTransient(reason: string): boolean {
  return /Timed out waiting for FalkorDB Lite|failed the initial health check/.test(reason);
}

/**
 * Stops the server that one child started, and no other. The proof is the pid file: the server writes it under the
 * `TMPDIR` of the process that started it and removes it when it ends, and only our child was told of that folder.
 * The file outlives a crash, so the process must also still be a Redis server. SIGTERM makes it save, and it is given
 * a minute for that. Then removes an empty settings file, which the user's own cgc might meet before we do, and prints
 * the lines of the server's log that explain a failed start.
 */
export const STOP_OWN_SERVER = `
serving() { { cat "/proc/$pid/stat" || ps -o ucomm= -o stat= -p "$pid"; } | grep -Eq 'redis-server[) ]+[^Z) ]'; }
starting() { [ ! -s "$run/redis.pid" ] && ! grep -q 'bye bye' "$run/redis.log"; }
outwait() { ticks=$2; while "$1"; do [ $((ticks -= 1)) -gt 0 ] || return 1; sleep 0.02; done; }
configured() { sed -n "s/^$1 .\\(.*\\).$/\\1/p" "$config"; }
for config in "$1"/*/redis.config; do
  [ -e "$config" ] || continue
  run=\${config%/*}
  outwait starting 75
  if read -r pid < "$run/redis.pid" && serving; then
    kill -s TERM "$pid"
    outwait serving 3000 || kill -s KILL "$pid"
  fi
  folder=$(configured dir)
  settings="$folder/$(configured dbfilename).settings"
  if [ -n "$folder" ] && [ ! -s "$settings" ]; then rm -f "$settings"; fi
  grep -E '${LOGGED}' "$run/redis.log"
done`;
