// Passes the preload on to the processes that the server starts, and keeps them in its process group, which is what
// every way of ending a run signals. This is added at each spawn and not to `process.env`: the server must see only the
// environment that was declared, and a launcher may give its child one of its own.
const childProcess = require("node:child_process");

const FOLDER = "PI_CGC_TRACE_FOLDER";
const OPTIONS = `--require=${JSON.stringify(require.resolve("./preload.cjs"))} --inspect-publish-uid=stderr`;

/** Removes from the environment what was added for this process. Returns the run's folder. */
function takeRunFolder() {
  const { env } = process;
  const folder = env[FOLDER];
  delete env[FOLDER];
  if (env.NODE_OPTIONS === OPTIONS) delete env.NODE_OPTIONS;
  else if (env.NODE_OPTIONS) env.NODE_OPTIONS = env.NODE_OPTIONS.replace(OPTIONS, "").trim();
  return folder;
}

/** @param {string} folder */
function passOn(folder) {
  /** @param {string | undefined} nodeOptions */
  const additions = (nodeOptions) => ({ [FOLDER]: folder, NODE_OPTIONS: `${OPTIONS} ${nodeOptions ?? ""}`.trim() });

  // `spawn`, `fork`, `exec`, `execFile` and `cluster` all come through this method.
  intercept(childProcess.ChildProcess.prototype, "spawn", ([options]) => {
    /** @type {string[]} */
    const pairs = options.envPairs ?? [];
    const own = pairs.find((pair) => pair.startsWith("NODE_OPTIONS="));
    const added = Object.entries(additions(own?.slice("NODE_OPTIONS=".length))).map((pair) => pair.join("="));
    return [{ ...options, detached: false, envPairs: [...pairs.filter((pair) => pair !== own), ...added] }];
  });

  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    intercept(childProcess, name, ([command, ...rest]) => {
      const options = rest.find((each) => each && !Array.isArray(each));
      const env = options?.env ?? process.env;
      const changed = { ...options, detached: false, env: { ...env, ...additions(env.NODE_OPTIONS) } };
      return [command, ...rest.filter(Array.isArray), changed];
    });
  }
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(args: any[], self: unknown) => unknown[]} change
 */
function intercept(owner, name, change) {
  owner[name] = new Proxy(owner[name], {
    apply: (original, self, args) => Reflect.apply(original, self, change(args, self)),
  });
}

module.exports = { intercept, passOn, takeRunFolder };
