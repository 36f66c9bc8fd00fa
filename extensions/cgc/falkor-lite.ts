/**
 * FalkorDB Lite is a Redis daemon that a cgc process starts, unless one already serves that database. It survives the
 * death of that process, and later ones use it but neither save nor stop it.
 */

/** What Redis logs when it gives up on a database file. cgc hides that behind a fallback to Kuzu. */
export const CANNOT_LOAD = /Fatal error loading the DB|Internal error in RDB|Wrong signature|Wrong RDB checksum/;

/**
 * Stops the server that one child started, and no other. The proof is the pid file: the server writes it under the
 * `TMPDIR` of the process that started it and removes it when it ends, and only our child was told of that folder.
 * The file outlives a crash, so the process must also still be a Redis server. SIGTERM makes it save, and it is given
 * a minute for that.
 */
export const STOP_OWN_SERVER = `
serving() { { cat "/proc/$pid/stat" || ps -o ucomm= -o stat= -p "$pid"; } | grep -Eq 'redis-server[) ]+[^Z) ]'; }
starting() { [ ! -s "$run/redis.pid" ] && ! grep -q 'bye bye' "$run/redis.log"; }
outwait() { ticks=$2; while "$1"; do [ $((ticks -= 1)) -gt 0 ] || return 1; sleep 0.02; done; }
for config in "$1"/*/redis.config; do
  [ -e "$config" ] || continue
  run=\${config%/*}
  outwait starting 75
  if read -r pid < "$run/redis.pid" && serving; then
    kill -s TERM "$pid"
    outwait serving 3000 || kill -s KILL "$pid"
  fi
  grep -E '${CANNOT_LOAD.source}' "$run/redis.log"
done`;
